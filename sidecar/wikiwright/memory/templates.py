"""The notes in `_templates/`, which users may rewrite, and how one is filled in."""

import re
from collections.abc import Mapping

from wikiwright.errors import RefusedError
from wikiwright.markdown.frontmatter import (
    FrontmatterError,
    as_strings,
    body_start,
    parse_frontmatter,
    read_properties,
)
from wikiwright.markdown.frontmatter_edit import set_list, set_property, yaml_scalar
from wikiwright.markdown.lines import BOM, newline_at, with_newline
from wikiwright.markdown.literal import inline_text
from wikiwright.markdown.sections import read_sections
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.markdown.yaml_tree import Node
from wikiwright.memory.entry_nodes import HEADING
from wikiwright.memory.location import TEMPLATES
from wikiwright.memory.nodes import FOLDERS, OWN_FIELDS, SentNode
from wikiwright.memory.registry import Subgraph
from wikiwright.vault.plan import Draft

INDEX_TEMPLATE = "subgraph-index"

_PLACEHOLDER = re.compile(r"\{\{ *([\w-]+)(?::[^{}\n]*)? *\}\}|<(subgraph-id|YYYY-MM-DD)>")
_SYNONYMS = {
    **dict.fromkeys(("id", "subgraph", "subgraph-id", "subgraph_id"), "project"),
    **dict.fromkeys(("created", "updated", "today", "yyyy-mm-dd"), "date"),
    "name": "title",
    "content": "body",
}
_STAND_IN = re.compile(r"\ue000([\w-]+)\ue001")
_COMMON = 'project: "{{project}}"\ncreated: "{{date}}"\nupdated: "{{date}}"\ntags: []\n'


def _node_template(kind: str) -> str:
    fields = "".join(f"{name}:\n" for name in OWN_FIELDS.get(kind, ()))
    return f"---\ntype: {kind}\n{_COMMON}{fields}---\n\n" + "# {{title}}\n\n{{body}}\n"


DEFAULTS = {kind: _node_template(kind) for kind in FOLDERS} | {
    INDEX_TEMPLATE: f"---\ntype: index\n{_COMMON}"
    'namespace: "{{namespace}}"\n---\n\n# {{title}}\n\n'
    f"What was learned here that the code does not say.\n\n## {HEADING}\n"
}


def template_path(name: str) -> str:
    return f"{TEMPLATES}/{name}.md"


def write_index(draft: Draft, subgraph: Subgraph, today: str) -> None:
    """Unless the subgraph has one."""
    if not draft.exists(subgraph.entry):
        values = {"title": subgraph.id, **_common_values(subgraph, today)}
        draft.create(subgraph.entry, _render(draft, INDEX_TEMPLATE, values, {}, []))


def new_node(draft: Draft, node: SentNode, body: str, subgraph: Subgraph, today: str) -> str:
    own = dict.fromkeys(OWN_FIELDS.get(node.type, ()), "") | node.fields()
    values = {"title": node.title, "body": body, "type": node.type, "links": "", **own}
    required = {"type": node.type, "project": subgraph.id, "created": today, "updated": today}
    values |= _common_values(subgraph, today)
    return _render(draft, node.type, values, required | own, node.tag_names())


def _common_values(subgraph: Subgraph, today: str) -> dict[str, str]:
    return {"project": subgraph.id, "namespace": subgraph.namespace, "date": today}


def _render(
    draft: Draft, name: str, values: dict[str, str], required: dict[str, str], tags: list[str]
) -> str:
    path = template_path(name)
    template = (draft.read(path) if draft.exists(path) else DEFAULTS[name]).removeprefix(BOM)
    marked = _PLACEHOLDER.sub(lambda found: _mark(found, values), with_newline(template, "\n"))
    start = body_start(marked)
    try:
        head = _fill_properties(marked[:start], values)
        head = _set_required(head, required, tags) if required else head
    except FrontmatterError as error:
        raise RefusedError("bad-template", f"{path}: {error}. Correct the template.") from None
    shown = {key: value if key == "body" else inline_text(value) for key, value in values.items()}
    rest = _with_places(marked[start:]) if "body" in values else marked[start:]
    rest = _STAND_IN.sub(lambda found: shown.get(found[1], ""), rest)
    return with_newline(head + rest.rstrip() + "\n", newline_at(template))


def _mark(found: re.Match[str], values: Mapping[str, str]) -> str:
    """`{{date}}` is a mapping to YAML; the stand-in is plain text wherever it is."""
    name = (found[1] or found[2]).lower()
    name = _SYNONYMS.get(name, name)
    return f"\ue000{name}\ue001" if name in values or name == "tags" else found[0]


def _fill_properties(head: str, values: Mapping[str, str]) -> str:
    root = parse_frontmatter(head)
    pending: list[Node] = [root] if root else []
    splices = set()
    while pending:
        node = pending.pop()
        pending += node.children
        if _STAND_IN.search(node.text) and not node.is_alias:
            value = _STAND_IN.sub(lambda found: values.get(found[1], ""), node.text)
            end = node.start + len(head[node.start : node.end].rstrip())
            splices.add(Splice(node.start, end, yaml_scalar(value)))
    return _STAND_IN.sub(r"\1", apply_splices(head, splices))


def _set_required(head: str, required: dict[str, str], tags: list[str]) -> str:
    present = read_properties(head)
    for key, value in required.items():
        is_hint = re.search(r"<.*>|\||\.\.\.", str(present.get(key)))
        if value or key not in present or is_hint:
            head = set_property(head, key, value)
    all_tags = list(dict.fromkeys([*as_strings(present.get("tags")), *tags]))
    return set_list(head, "tags", all_tags)


def _with_places(rest: str) -> str:
    """A template that names no place for the title or the body gets them at its top."""
    if "\ue000title\ue001" not in rest:
        heading = next((s.heading for s in read_sections(rest) if s.heading.level == 1), None)
        if heading and re.fullmatch(r"<.*>|\{.*\}|(?i:title|name)", heading.text):
            rest = f"{rest[: heading.start]}# \ue000title\ue001{rest[heading.end :]}"
        else:
            rest = "\n# \ue000title\ue001\n\n" + rest.lstrip("\n")
    if "\ue000body\ue001" in rest:
        return rest
    above, title, below = rest.partition("\ue000title\ue001")
    line, _, below = below.partition("\n")
    return f"{above}{title}{line}\n\n\ue000body\ue001\n\n" + below.lstrip("\n")
