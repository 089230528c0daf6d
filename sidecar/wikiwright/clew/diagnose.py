"""What is wrong with a note's relation markers, and the words that complete one."""

import re
from collections.abc import Iterator, Sequence

from wikiwright.clew.markers import Marker, body_markers, describe_flaw
from wikiwright.clew.relation_entries import relation_entries
from wikiwright.clew.relations import MEANINGS, RELATIONS, likely_relation, relation_of
from wikiwright.markdown.body import scan_body
from wikiwright.markdown.facts import Link
from wikiwright.markdown.splice import Splice
from wikiwright.vault.completions import Completion
from wikiwright.vault.findings import Finding, Fix

_TYPED_MARKER = re.compile(r"[ \t]*+::[ \t]*+([\w-]*+)")
_COMPLETION_REACH = 1000


def marker_findings(text: str, links: Sequence[Link]) -> Iterator[Finding]:
    in_body = [link for link in links if link.place != "property"]
    markers = [*relation_entries(text)[0], *body_markers(text, in_body)]
    for marker in {marker.start: marker for marker in markers}.values():
        if marker.flaw or marker.word.lower() not in RELATIONS:
            yield _finding(marker, text)


def _finding(marker: Marker, text: str) -> Finding:
    word, span = marker.word, (marker.start, marker.end)
    target = marker.link.target if marker.link else ""

    def write(replacement: str) -> Fix:
        return Fix(f"Write {replacement}", (Splice(*span, replacement),))

    if marker.flaw:
        names = (relation_of(word),) if word else RELATIONS
        has_colons = text[marker.start : marker.end].lstrip().startswith(":")
        fixes = tuple(write(f"::{name}") for name in names if has_colons and marker.link)
        return Finding("clew-malformed-relation", *span, describe_flaw(marker), target, fixes=fixes)
    is_editable = text[marker.start : marker.end] == word
    if meant := relation_of(word):
        message = f'"{word}" is exported to Clew as "{meant}".'
        fixes = (write(meant),) if is_editable else ()
        return Finding("clew-relation-alias", *span, message, target, "information", fixes=fixes)
    likely = likely_relation(word)
    advice = f'Did you mean "{likely}"?' if likely else f"Use one of: {', '.join(RELATIONS)}."
    ranked = sorted(RELATIONS, key=lambda name: name != likely)
    fixes = tuple(write(name) for name in ranked if is_editable)
    message = f'"{word}" is not a Clew relation. {advice}'
    return Finding("clew-unknown-relation", *span, message, target, fixes=fixes)


def complete_relation(before: str) -> list[Completion]:
    line = "\n" + before[-_COMPLETION_REACH:].lstrip()
    links = scan_body(line)[0] if "::" in line else ()
    found = _TYPED_MARKER.fullmatch(line, links[-1].end) if links else None
    if found is None or before.count("`") % 2:
        return []
    typed = found[1].lower()
    return [
        Completion(name, "word", len(typed), name, MEANINGS[name])
        for name in RELATIONS
        if name.startswith(typed)
    ]
