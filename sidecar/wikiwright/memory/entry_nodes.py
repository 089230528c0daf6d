"""The list of nodes to read first, in a subgraph's index."""

from wikiwright.markdown.prose import read_passages
from wikiwright.markdown.sections import heading_key

HEADING = "Entry nodes"


def listed_entry_nodes(index: str) -> list[str]:
    """Each item as written, on one line."""
    wanted = heading_key(HEADING)
    return [
        " ".join(index[passage.start : passage.end].split())
        for passage in read_passages(index)
        if any(heading_key(heading).startswith(wanted) for heading in passage.headings)
        and (passage.kind == "item" or "[[" in index[passage.start : passage.end])
    ]
