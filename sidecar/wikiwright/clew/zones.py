"""Folders as zones."""

import re
from collections import Counter
from collections.abc import Sequence

from wikiwright.clew.ids import name_hash
from wikiwright.clew.notes import TopicNote
from wikiwright.clew.package import Zone
from wikiwright.vault.paths import folder_of, name_of
from wikiwright.vault.reading import as_unicode

_COLOURS = (
    *("#4c8dd6", "#e08a3c", "#4fa868", "#c95f9b", "#8a6fd1"),
    *("#2fa7ad", "#cf5a52", "#a89a2e", "#7a8aa0", "#a9714b"),
)
_WORD = re.compile(r"[^\W\d_]")
_CALENDAR = re.compile(r"(?:^|/)(?:19|20)\d\d(?:[-._ ]?[WQ]?\d\d?)*+(?:/|$)")


def folder_below(note: TopicNote, selected: str) -> str:
    """A note's folder, counted from the one being exported."""
    return "" if note.is_placeholder else folder_of(note.path)[len(selected) :].lstrip("/")


def are_meaningful(sizes: Counter[str]) -> bool:
    """Two or more named folders of several notes each hold at least half of the notes."""
    named = [
        size
        for folder, size in sizes.items()
        if size > 1 and _WORD.search(name_of(folder)) and not _CALENDAR.search(folder)
    ]
    return len(named) > 1 and 2 * sum(named) >= sizes.total()


def make_zones(notes: Sequence[TopicNote], selected: str) -> list[Zone]:
    """A note from Clew goes back into the zones that it names."""
    members: dict[str, list[str]] = {}
    for note in notes:
        named = note.origin.zones if note.origin else ()
        for title in named or filter(None, [folder_below(note, selected)]):
            members.setdefault(title, []).append(note.id)
    zones: dict[str, Zone] = {}
    for title in sorted(members):
        zone_id = "zone-" + name_hash(f"{selected}/{title}".lstrip("/"))
        colour = _COLOURS[len(zones) % len(_COLOURS)]
        zone = zones.setdefault(
            zone_id, Zone(zone_id, as_unicode(title), "obsidian_folder", colour)
        )
        zone.topic_ids += members[title]
    return list(zones.values())
