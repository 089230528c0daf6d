"""Applies every certain fix, and the user's picks for ambiguous names, as one plan."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from wikiwright.errors import UnreadableError
from wikiwright.links.broken import BrokenLink, find_broken
from wikiwright.links.diagnose import Diagnoser
from wikiwright.links.fixes import LinkFixer
from wikiwright.markdown.facts import Link
from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.scan import scan_file
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.progress import Progress
from wikiwright.text.names import fold
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault
from wikiwright.wording import plural

# One link can have its pipe, then its file, then its heading fixed.
_PASSES = 3


class FixReport(Struct, frozen=True):
    fixed: int
    remaining: int
    """Link problems in the same notes that still need a person."""
    skipped: tuple[str, ...] = ()
    """Why a note could not be read, for each such note."""


class Wanted(NamedTuple):
    causes: Collection[str] | None
    """Only the certain fixes of these causes; None for all."""
    picks: Mapping[str, str]
    """A link's path, and the file that the user says it means."""
    places: Collection[tuple[str, int, int]] | None
    """Only the links at these paths, lines and columns."""


def plan_fixes(
    vault: Vault, paths: Sequence[str], progress: Progress, wanted: Wanted
) -> Proposal[FixReport]:
    vault.index.load(progress)
    run, draft = _Run(vault, wanted), Draft(vault)
    fixed = remaining = 0
    skipped = []
    for done, path in enumerate(paths):
        if reason := vault.index.facts(path).unreadable:
            skipped.append(f"{path}: {reason}")
        elif path in vault.index.links:
            continue  # The file behind it is fixed under its own name, where it may be.
        elif find_broken(vault, path, vault.index.facts(path).links):
            progress.report("Fixing links", done, len(paths))
            try:
                text, fixed_here, left = run.fix(path, draft.read(path))
            except UnreadableError as error:
                skipped.append(error.message)
                continue
            draft.write(path, text)
            fixed, remaining = fixed + fixed_here, remaining + left
    title = f"Fix {plural(fixed, 'link')}"
    return Proposal(plan=draft.plan(title), report=FixReport(fixed, remaining, tuple(skipped)))


class _Run:
    def __init__(self, vault: Vault, wanted: Wanted) -> None:
        self._vault, self._causes, self._places = vault, wanted.causes, wanted.places
        self._picks = {fold(target): path for target, path in wanted.picks.items()}
        self._fixer, self._diagnoser = LinkFixer(vault), Diagnoser(vault)

    def fix(self, path: str, text: str) -> tuple[str, int, int]:
        """The new text, how many links were fixed, and how many problems are left."""
        links = scan_file(path, text).links
        fixed_here, spared = set[int](), self._spared(path, text, links)
        for _ in range(_PASSES):
            position = {id(link): number for number, link in enumerate(links)}
            fixes = {
                position[id(broken.link)]: splices
                for broken in find_broken(self._vault, path, links)
                if position[id(broken.link)] not in spared
                if (splices := self._splices(broken, path, text))
            }
            edited = apply_splices(text, {s for splices in fixes.values() for s in splices})
            rescanned = scan_file(path, edited).links if fixes else ()
            if not fixes or len(rescanned) < len(links):
                break  # A note whose links would not all parse again is left as it is.
            text, links = edited, rescanned
            fixed_here |= fixes.keys()
        return text, len(fixed_here), len(find_broken(self._vault, path, links))

    def _spared(self, path: str, text: str, links: Sequence[Link]) -> set[int]:
        if self._places is None:
            return set()
        starts = map(LineTable(text).position, (link.start for link in links))
        places = ((path, line + 1, column + 1) for line, column in starts)
        return {number for number, place in enumerate(places) if place not in self._places}

    def _splices(self, broken: BrokenLink, path: str, text: str) -> tuple[Splice, ...]:
        picked = self._picks.get(fold(broken.link.path))
        if picked and broken.code in ("missing-file", "ambiguous-link"):
            fix = self._fixer.fix_to(picked, broken, path, text)
        elif self._causes is None or self._diagnoser.finding(broken, path).cause in self._causes:
            fix = self._fixer.certain_fix(broken, path, text)
        else:
            fix = None
        return fix.splices if fix else ()
