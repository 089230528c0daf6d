"""Counts the notes, links and titles, and judges whether they would make a good graph."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from wikiwright.clew.source import ExportedNotes
from wikiwright.clew.splitting import omnibus_headings
from wikiwright.clew.zones import are_meaningful
from wikiwright.vault.lookup import name_key

LinkStyle = Literal["none", "wikilinks", "markdown", "both"]

_FEW_NOTES = 4
_FEW_LINKS = 20
_LONG_BODY = 1500


class ClewAudit(Struct):
    notes: int = 0
    folders: int = 0
    folder_depth: int = 0
    meaningful_folders: bool = False
    wikilinks: int = 0
    markdown_links: int = 0
    link_style: LinkStyle = "none"
    unresolved_links: int = 0
    name_collisions: int = 0
    """File names that several notes share."""
    poor_titles: int = 0
    stubs: int = 0
    long_notes: int = 0
    relation_markers: int = 0
    orphans: int = 0


def measure(source: ExportedNotes) -> ClewAudit:
    notes, folders = source.notes, source.folders
    markers = [marker for note in notes for _, marker in note.markers]
    links = [link for note in notes for link in note.links]
    links += [marker.link for marker in markers if marker.link and not marker.topic_id]
    wiki = sum(link.syntax == "wiki" for link in links)
    markdown = len(links) - wiki
    names = Counter([name_key(note.path) for note in notes if not note.heading])
    return ClewAudit(
        notes=names.total(),
        folders=len(folders.keys() - {""}),
        folder_depth=max((folder.count("/") + 1 for folder in folders if folder), default=0),
        meaningful_folders=are_meaningful(folders),
        wikilinks=wiki,
        markdown_links=markdown,
        link_style=_style(wiki, markdown),
        unresolved_links=len(source.linking.unresolved),
        name_collisions=sum(count > 1 for count in names.values()),
        poor_titles=len(source.titles),
        stubs=sum([note.is_stub for note in notes]),
        long_notes=sum([note.size >= _LONG_BODY for note in notes]),
        relation_markers=len(markers),
    )


def _style(wiki: int, markdown: int) -> LinkStyle:
    if not wiki + markdown:
        return "none"
    return "wikilinks" if wiki > 9 * markdown else "markdown" if markdown > 9 * wiki else "both"


def _is_journal(source: ExportedNotes) -> bool:
    dated = sum(judged.fault == "dated" and not judged.better for judged in source.titles.values())
    return 2 * dated > len(source.notes)


def lacks_frame(source: ExportedNotes, orphans: int) -> bool:
    """Nothing is marked, and the notes are a journal or hardly linked at all."""
    if any(note.markers or note.origin for note in source.notes):
        return False
    count = len(source.notes)
    return _is_journal(source) or count == 1 or 5 * (count - orphans) < count


def weaknesses(source: ExportedNotes, audit: ClewAudit, *, has_placeholders: bool) -> list[str]:
    """Why a direct import would give a poor graph."""
    if _is_journal(source):
        return []
    reasons, notes, count = [], source.notes, len(source.notes)
    vague = sum(judged.fault == "vague" for judged in source.titles.values())
    links = audit.wikilinks + audit.markdown_links
    if count >= _FEW_NOTES and 2 * audit.stubs > count:
        reasons.append(f"{audit.stubs:,} of {count:,} notes are stubs with next to no prose.")
    if vague > 1 and 3 * vague >= count:
        reasons.append(f"{vague:,} of {count:,} titles do not say what the note is about.")
    if not has_placeholders and links >= _FEW_LINKS and 2 * audit.unresolved_links > links:
        reasons.append(
            f"{audit.unresolved_links:,} of {links:,} links lead to no note."
            " wikiwright fix repairs those that name a title or an alias."
        )
    largest = max(notes, key=lambda note: note.size)
    is_most = 2 * largest.size > sum([note.size for note in notes])
    if is_most and (headings := omnibus_headings(largest)):
        reasons.append(f"{largest.path} holds most of the text, in {len(headings):,} sections.")
    return reasons
