"""Makes the links to the page that goes lead to the page that stays."""

import re
from functools import partial

from wikiwright.markdown.facts import Heading, Link
from wikiwright.markdown.lines import line_end, line_start, next_line
from wikiwright.markdown.link_edit import retarget, shown_text
from wikiwright.markdown.note import Note
from wikiwright.markdown.repeats import HeadingPaths
from wikiwright.markdown.scan import scan_note
from wikiwright.markdown.sections import heading_for_link
from wikiwright.markdown.splice import Splice, apply_splices
from wikiwright.vault.paths import holds_links
from wikiwright.vault.plain_paths import rewrite_plain_paths
from wikiwright.vault.relinking import relink
from wikiwright.vault.resolution import find_anchor
from wikiwright.vault.rewrite import Rewrite
from wikiwright.vault.vault import Vault

_BULLET = re.compile(r"\s*(?:[-+*]\s+)?")


class MergedLinks:
    def __init__(self, vault: Vault, page: Note, into: Note) -> None:
        self._vault, self._page, self._into = vault, page.path, into.path
        self._after = vault.index.lookup.copy()
        self._after.remove(page.path)
        self._before = {n.path: (scan_note(n.text), HeadingPaths(n)) for n in (page, into)}
        self.lead_into("", {})

    def lead_into(self, merged: str, blocks: dict[str, str]) -> None:
        """Aim links at this merged page. `blocks` has the new ids of the page that goes."""
        self._merged, self._paths = scan_note(merged), HeadingPaths(Note("", merged))
        self._blocks, self._is_aimed = blocks, bool(merged)
        self.shortened: list[str] = []
        """Links whose heading or block is out of reach, and which lead to the page instead."""

    def to_itself(self, note: Note) -> list[Link]:
        """The links of either page that would lead from the merged page to the whole of it."""
        return [
            link
            for link in note.links
            if link.path
            and link.syntax != "definition"
            and (target := self._target(note.path, link)) in self._before
            and (not link.subpath or self._is_title(target, link.subpath))
        ]

    def within(self, note: Note) -> str:
        """Either page with its links as the merged page must write them, on the same lines."""
        text, selves, splices = note.text, self.to_itself(note), list[Splice]()
        for link in note.links:
            target = self._target(note.path, link)
            if link.place == "property" or link.syntax == "definition":
                splices += self._edit(note.path, text, link)
            elif link in selves:
                splices += _unlinked(text, link)
            elif link.path and target in self._before:
                subpath = self._subpath(note.path, link)
                if subpath == "":
                    splices += _unlinked(text, link)
                else:
                    # What it embedded stands on the page now.
                    splices += [Splice(link.start, link.start + 1, "")] if link.embed else []
                    splices += retarget(text, link, "", subpath, keep_shown=True)
            else:
                splices += self._edit(note.path, text, link)
        return apply_splices(text, splices)

    def elsewhere(self) -> Rewrite:
        index, rewrite, both = self._vault.index, Rewrite(self._vault), set(self._before)
        for source in sorted(filter(holds_links, index.linking_to_any(both) - both)):
            if source not in index.refused:
                rewrite.edit_links(source, partial(self._edit, source))
        rewrite_plain_paths(rewrite, {self._page: self._into}, {})
        for path in both:
            rewrite.splices.pop(path, None)
        return rewrite

    def _target(self, source: str, link: Link) -> str:
        found = self._vault.index.lookup.find(link.path, source)
        return source if not link.path else found.path if found else ""

    def _edit(self, source: str, text: str, link: Link) -> tuple[Splice, ...]:
        subpath = self._subpath(source, link)
        if not link.path:
            if subpath == "" and link.syntax != "definition":
                return _unlinked(text, link)
            return retarget(text, link, subpath=subpath, keep_shown=True) if subpath else ()
        return relink(
            *(self._vault, self._after, {self._page: self._into}, source, text, link),
            subpath=subpath,
            keep_shown=link.place != "property",
        )

    def _is_title(self, target: str, subpath: str) -> bool:
        facts, paths = self._before[target]
        anchor = find_anchor(facts, subpath)[1]
        return isinstance(anchor, Heading) and anchor.level == 1 and not paths.at(anchor.start)

    def _subpath(self, source: str, link: Link) -> str | None:
        """What leads to the same heading or block now: None if the link does, empty if nothing."""
        target = self._target(source, link)
        if target not in self._before or not self._is_aimed:
            return None
        facts, paths = self._before[target]
        anchor, tries, path = find_anchor(facts, link.subpath)[1], [link.subpath], None
        if anchor is None:
            return None
        if isinstance(anchor, Heading):
            path = paths.at(anchor.start)
            names = list(map(heading_for_link, path))
            tries += ["#".join(names[-count:]) for count in range(1, len(names) + 1)]
            if path not in (self._paths.at(each.start) for each in self._merged.headings):
                tries, path = tries[:1], None  # A given text may have arranged it anew.
        elif target == self._page and (new := self._blocks.get(anchor.id.lower())):
            tries = [link.subpath if new == anchor.id else f"^{new}"]
        for subpath in tries:
            found = find_anchor(self._merged, subpath)[1]
            if found and path in (None, self._paths.at(found.start)):
                return None if subpath == link.subpath else subpath
        if not self._is_title(target, link.subpath):
            self.shortened.append(f"{source}: [[{link.target}]]")
        return ""


def _unlinked(text: str, link: Link) -> tuple[Splice, ...]:
    """Leaves the link's words. Those of a Markdown link may hold an image, which is edited too."""
    if link.syntax != "markdown":
        return (Splice(link.start, link.end, shown_text(link)),)
    opened, closed = text.index("[", link.start), text.rindex("](", link.start, link.target_start)
    return Splice(link.start, opened + 1, ""), Splice(closed, link.end, "")


def is_alone(note: Note, link: Link) -> bool:
    """Whether it is an embed on a line of its own, or all of a bullet with nothing below it."""
    start, end = line_start(note.text, link.start), line_end(note.text, link.end)
    lead, below = note.text[start : link.start], note.flat[next_line(note.text, end) :]
    if not _BULLET.fullmatch(lead) or note.text[link.end : end].strip():
        return False
    if not lead.strip():
        return link.embed
    return not re.match(rf"\s*?^[ \t]{{{len(lead) - len(lead.lstrip()) + 1}}}", below, re.M)
