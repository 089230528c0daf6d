"""A note's tags, from its properties and its prose."""

import re
from contextlib import suppress

from wikiwright.markdown.frontmatter import FrontmatterError, as_strings, read_properties
from wikiwright.markdown.prose import read_passages

_TAG = re.compile(r"`[^`]*+`|\[\[[^\[\]]*+\]\]|(?<!\S)#(\d*+[^\W\d][\w/-]*+)")


def read_tags(text: str) -> list[str]:
    """Each tag once, without its `#`, in order of appearance."""
    tags: list[str] = []
    with suppress(FrontmatterError):
        for value in as_strings(read_properties(text).get("tags")):
            tags += [tag.lstrip("#") for tag in value.replace(",", " ").split()]
    for passage in read_passages(text):
        tags += _TAG.findall(text[passage.start : passage.end])
    return list(dict.fromkeys(filter(None, tags)))
