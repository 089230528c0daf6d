"""Which raw sources a resolution endorses and which it demotes."""

from collections.abc import Iterable
from typing import NamedTuple

from wikiwright.errors import RefusedError
from wikiwright.kb.contradictions import source_path, source_paths
from wikiwright.kb.entries import Entry
from wikiwright.kb.resolve.decision import Winner
from wikiwright.vault.layout import Layout
from wikiwright.vault.vault import Vault


class Verdict(NamedTuple):
    """Vault paths. A source in neither list stays as it is."""

    endorsed: list[str]
    demoted: list[str]


def raw_sources(layout: Layout, entry: Entry) -> dict[str, list[str]]:
    """Each side's raw sources. Another page named as a source is neither endorsed nor demoted."""
    sides = {"existing": entry.existing, "new": entry.new}
    return {
        name: [path for path in source_paths(layout, side) if layout.is_raw(path)]
        for name, side in sides.items()
    }


def default_verdict(sides: dict[str, list[str]], winner: Winner) -> Verdict:
    """A source that the winning claim also rests on is not demoted."""
    winning = [path for name, paths in sides.items() if winner in (name, "both") for path in paths]
    return keeping(sides, winning)


def keeping(sides: dict[str, list[str]], kept: Iterable[str]) -> Verdict:
    endorsed = list(dict.fromkeys(kept))
    named = dict.fromkeys(path for paths in sides.values() for path in paths)
    return Verdict(endorsed, [path for path in named if path not in endorsed])


def stated_verdict(
    vault: Vault,
    layout: Layout,
    default: Verdict,
    endorse: Iterable[str],
    demote: Iterable[str],
    on_page: list[str],
) -> Verdict:
    """Sources to endorse add to the winner's. Sources to demote, if given, are the only ones."""
    endorsed, demoted = (
        [_raw_path(vault, layout, p) for p in paths] for paths in (endorse, demote)
    )
    for path in demoted:
        if path in endorsed:
            message = f"{layout.inner(path)} cannot be both endorsed and demoted. Choose one."
            raise RefusedError("bad-source", message)
        if path not in (*default.endorsed, *default.demoted, *on_page):
            message = f"{layout.inner(path)} is no source of this entry or page. Check the path."
            raise RefusedError("bad-source", message)
    endorsed = [
        path for path in dict.fromkeys([*default.endorsed, *endorsed]) if path not in demoted
    ]
    return Verdict(
        endorsed, [p for p in dict.fromkeys(demoted or default.demoted) if p not in endorsed]
    )


def _raw_path(vault: Vault, layout: Layout, written: str) -> str:
    vault.locate(source_path(layout, written))
    path = source_path(layout, written)
    if not layout.is_raw(path):
        message = f"{written} is not a raw source. Name a file under {layout.inner(layout.raw)}/."
        raise RefusedError("bad-source", message)
    return path
