"""Applies every certain fix, and the user's picks for ambiguous names, as one plan."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from wikiwright.errors import UnreadableError
from wikiwright.links.broken import find_broken
from wikiwright.links.diagnose import Diagnoser
from wikiwright.links.fixes import LinkFixer
from wikiwright.markdown.facts import Link
from wikiwright.markdown.lines import LineTable
from wikiwright.markdown.scan import scan_file
from wikiwright.markdown.splice import apply_splices
from wikiwright.progress import Progress
from wikiwright.text.names import fold
from wikiwright.vault.findings import Fix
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


class FixRun:
    def __init__(
        self,
        vault: Vault,
        causes: Collection[str] | None,
        picks: Mapping[str, str],
        places: Collection[tuple[str, int, int]] | None,
    ) -> None:
        """`picks` has the file that the user says a link's path means.

        `causes` limits the certain fixes, and `places` the links, by path, line and column.
        """
        self._vault, self._causes, self._places = vault, causes, places
        self._picks = {fold(target): path for target, path in picks.items()}
        self._fixer, self._diagnoser = LinkFixer(vault), Diagnoser(vault)

    def plan(self, paths: Sequence[str], progress: Progress) -> Proposal[FixReport]:
        index, draft = self._vault.index, Draft(self._vault)
        index.load(progress)
        fixed = remaining = 0
        skipped = []
        for done, path in enumerate(paths):
            if reason := index.facts(path).unreadable:
                skipped.append(f"{path}: {reason}")
            elif path in index.links:
                continue  # The file behind it is fixed under its own name, where it may be.
            elif find_broken(self._vault, path, index.facts(path).links):
                progress.report("Fixing links", done, len(paths))
                try:
                    text, fixed_here, left = self._fix(path, draft.read(path))
                except UnreadableError as error:
                    skipped.append(error.message)
                    continue
                draft.write(path, text)
                fixed, remaining = fixed + fixed_here, remaining + left
        title = f"Fix {plural(fixed, 'link')}"
        return Proposal(plan=draft.plan(title), report=FixReport(fixed, remaining, tuple(skipped)))

    def _fix(self, path: str, text: str) -> tuple[str, int, int]:
        """The new text, how many links were fixed, and how many problems are left."""
        links = scan_file(path, text).links
        fixed, spared = set[int](), self._spared(path, text, links)
        for _ in range(_PASSES):
            fixes = {
                number: fix.splices
                for number, link in enumerate(links)
                if number not in spared and (fix := self._fix_for(link, path, text))
            }
            edited = apply_splices(text, {s for splices in fixes.values() for s in splices})
            rescanned = scan_file(path, edited).links if fixes else ()
            if not fixes or len(rescanned) < len(links):
                break  # A note whose links would not all parse again is left as it is.
            text, links = edited, rescanned
            fixed |= fixes.keys()
        return text, len(fixed), len(find_broken(self._vault, path, links))

    def _spared(self, path: str, text: str, links: Sequence[Link]) -> set[int]:
        if self._places is None:
            return set()
        starts = map(LineTable(text).position, (link.start for link in links))
        places = ((path, line + 1, column + 1) for line, column in starts)
        return {number for number, place in enumerate(places) if place not in self._places}

    def _fix_for(self, link: Link, path: str, text: str) -> Fix | None:
        for broken in find_broken(self._vault, path, [link]):
            picked = self._picks.get(fold(link.path))
            if picked and broken.code in ("missing-file", "ambiguous-link"):
                return self._fixer.fix_to(picked, broken, path, text)
            if self._causes is None or self._diagnoser.finding(broken, path).cause in self._causes:
                return self._fixer.certain_fix(broken, path, text)
        return None
