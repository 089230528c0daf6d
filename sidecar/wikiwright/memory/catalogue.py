"""Every node of every subgraph, and those that this capture is about to add."""

import math

from wikiwright.errors import WikiwrightError
from wikiwright.markdown.note import Note
from wikiwright.markdown.prose import plain_text
from wikiwright.memory.likeness import Likeness, NodeWords, compare, topic_key
from wikiwright.memory.merging import RELATED
from wikiwright.memory.nodes import SentNode
from wikiwright.memory.registry import Subgraph, is_node, subgraph_holding
from wikiwright.search.index import PassageIndex
from wikiwright.vault.paths import stem_of
from wikiwright.vault.vault import Vault

_SHORTLIST = 12


class KnownNodes:
    def __init__(self, vault: Vault, subgraphs: list[Subgraph], search: PassageIndex) -> None:
        self.subgraphs, self._vault, self._search = subgraphs, vault, search
        self.lookup = vault.index.lookup.copy()
        self.titles: dict[str, str] = {}
        self._by_topic: dict[str, list[str]] = {}
        self._topics: dict[str, NodeWords] = {}
        self._planned: list[str] = []
        vault.index.load()
        for path in vault.index.notes():
            if is_node(subgraphs, path):
                facts = vault.index.facts(path)
                heading = next((h.text for h in facts.headings[:1] if h.level == 1), "")
                self._list(path, facts.title or plain_text(heading) or stem_of(path), facts.aliases)

    def plan(self, path: str, node: SentNode) -> None:
        self._list(path, node.title, ())
        self._topics[path] = NodeWords(node.title, node.body)
        self._planned.append(path)
        self.lookup.add(path)

    def holds(self, subgraph: Subgraph, path: str) -> bool:
        holder = subgraph_holding(self.subgraphs, path)
        return holder is not None and holder.id == subgraph.id

    def same_topic(self, title: str, home: Subgraph) -> str | None:
        """Of several, the one closest to `home`."""
        found = self._by_topic.get(topic_key(title), ())
        return min(found, key=lambda path: self._distance(path, home), default=None)

    def neighbours(self, node: SentNode, home: Subgraph) -> list[tuple[str, Likeness]]:
        """The most alike first."""
        queries = node.title, f"{node.title} {node.body}", " ".join(node.fields().values())
        pages = (page for text in queries for page in self._search.search(text, _SHORTLIST).pages)
        paths = {page.path for page in pages if page.path in self.titles} | {*self._planned}
        topic, ranked = NodeWords(node.title, node.body), []
        for path in paths:
            likeness = compare(topic, self._topic(path))
            if self.holds(home, path) and self._describes_same_code(node, path):
                likeness = Likeness(math.inf, True)
            ranked.append((path, likeness))
        return sorted(ranked, key=lambda pair: (-pair[1].score, pair[0]))

    def find(self, name: str, home: Subgraph) -> str | None:
        """The file that an agent means by a path, a name or a title."""
        for written in (f"{home.path}/{name}", name):
            found = self.lookup.find(written, home.entry)
            if found and ".." not in written.split("/"):
                return min((found.path, *found.rivals), key=lambda p: self._distance(p, home))
        entry = next((s.entry for s in self.subgraphs if s.id == name), None)
        if entry and self.lookup.find(entry, ""):
            return entry
        return self.same_topic(name, home)

    def _distance(self, path: str, home: Subgraph) -> tuple[bool, bool, str]:
        is_sibling = bool(home.namespace) and path.startswith(home.namespace + "/")
        return not self.holds(home, path), not is_sibling, path

    def _list(self, path: str, title: str, aliases: tuple[str, ...]) -> None:
        self.titles[path] = title
        for key in set(map(topic_key, (title, stem_of(path), *aliases))) - {""}:
            self._by_topic.setdefault(key, []).append(path)

    def _topic(self, path: str) -> NodeWords:
        if path not in self._topics:
            note = self._note(path)
            passages = (p for p in note.passages if RELATED not in p.headings[1:])
            prose = " ".join(note.text[passage.start : passage.end] for passage in passages)
            self._topics[path] = NodeWords(self.titles[path], prose)
        return self._topics[path]

    def _describes_same_code(self, node: SentNode, path: str) -> bool:
        fields = node.fields()
        if node.type not in ("component", "api") or "path" not in fields:
            return False
        old = self._note(path).properties
        same = {"type": node.type, "path": fields["path"], "method": fields.get("method")}
        return all((old.get(key) or None) == value for key, value in same.items())

    def _note(self, path: str) -> Note:
        try:
            return Note(path, self._vault.read(path))
        except WikiwrightError:
            return Note(path, "")
