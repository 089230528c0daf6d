"""Finds a wiki's layout from what is there: names, an index and a log, citations and types.

It opens a few pages at most, and never a file in a folder that is named like a source layer.
"""

import os
import posixpath
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wikiwright.errors import UnreadableError
from wikiwright.vault.config import KnowledgeBaseFolders
from wikiwright.vault.layout import DEFAULT_ROOT, PAGE_FOLDERS, Layout
from wikiwright.vault.paths import is_inside, is_note, locate, name_of, stem_of
from wikiwright.vault.reading import decode, read_bytes

if TYPE_CHECKING:
    from wikiwright.markdown.note import Note

# What wikis call these folders, the usual name first. `sources` can be either.
_RAW_NAMES = ("raw", "_raw", "raw-sources", "raw_sources", "raw sources")
_SUMMARY_NAMES = ("sources", "summaries", "source-summaries", "source_summaries", "source")
_WIKI_SIGNS = (
    *("index.md", "log.md", "raw", "sources", "summaries", "synthesis", "topics", "queries"),
    *PAGE_FOLDERS.values(),
)
_SUMMARY_TYPE = re.compile(r"source|summary|source[-_ ]summary")
_LANGUAGE_FOLDER = re.compile(r"(?:(?P<stem>.+)[-_.])?(?P<language>[a-z]{2})(?:[-_][a-z]{2})?")
_FOLDERS_SAMPLED, _NOTES_SAMPLED = 12, 3


class _Folder:
    """One folder's entries, as vault paths by their names in lower case."""

    def __init__(self, vault_root: Path, path: str) -> None:
        self.vault_root, self.path, names = vault_root, path, []
        with suppress(OSError):
            names = os.listdir(vault_root / path) if is_inside(vault_root, path) else []
        self.entries = {n.lower(): posixpath.join(path, n) for n in sorted(names) if n[0] != "."}

    def pick(self, *names: str) -> list[str]:
        return [self.entries[name] for name in names if name in self.entries]

    def folders(self) -> list["_Folder"]:
        """Those that are not named like a source layer."""
        paths = (
            path
            for name, path in self.entries.items()
            if not is_note(name) and name not in (*_RAW_NAMES, *_SUMMARY_NAMES)
        )
        folders = (path for path in paths if os.path.isdir(self.vault_root / path))
        return [_Folder(self.vault_root, path) for path in islice(folders, _FOLDERS_SAMPLED)]

    def sample(self) -> list["Note"]:
        notes = [path for path in self.entries.values() if is_note(path)]
        paths = notes[:: -(-len(notes) // _NOTES_SAMPLED) or 1]
        return list(filter(None, map(self.note, paths)))

    def note(self, path: str) -> "Note | None":
        from wikiwright.markdown.note import Note

        with suppress(UnreadableError):
            if not os.path.islink(self.vault_root / path):
                return Note(path, decode(read_bytes(locate(self.vault_root, path), path), path))
        return None


def detect_layout(vault_root: Path, given: KnowledgeBaseFolders) -> Layout | None:
    """None for a plain vault. A layout that is only likely has `is_sure` false."""
    if given.enabled is False:
        return None
    if given != KnowledgeBaseFolders():
        root = given.root if given.root is not None else _default_root(vault_root)
        return layout_at(vault_root, root, given, "its settings say so")
    if _default_root(vault_root):
        return layout_at(vault_root, DEFAULT_ROOT, given, f"there is a folder {DEFAULT_ROOT}/")
    top = _Folder(vault_root, "")
    if why := _named_sign(top):
        return layout_at(vault_root, "", given, why)
    return _flat_wiki(top)


def _default_root(vault_root: Path) -> str:
    is_there = (vault_root / DEFAULT_ROOT).is_dir() and is_inside(vault_root, DEFAULT_ROOT)
    return DEFAULT_ROOT if is_there else ""


def _named_sign(top: _Folder) -> str:
    if "source_index.md" in top.entries:
        return "there is a source index"
    for wiki in top.pick("wiki"):
        signs = top.pick("index.md", *_RAW_NAMES, "sources")
        signs += _Folder(top.vault_root, wiki).pick(*_WIKI_SIGNS)
        if signs and (top.vault_root / wiki).is_dir():
            return f"{wiki}/ has {name_of(signs[0])} in or beside it"
    languages = _languages(top)
    if languages and (top.pick(*_RAW_NAMES, "sources") or "wiki" in languages[0].lower()):
        return f"{' and '.join(languages)} have the same folders, each in its language"
    return ""


def _languages(parent: _Folder) -> list[str]:
    """Folders such as `wiki-en` and `wiki-ru`, with entries in common. English comes first."""
    named = ((_LANGUAGE_FOLDER.fullmatch(name), path) for name, path in parent.entries.items())
    families: dict[str, list[tuple[bool, str]]] = {}
    for found, path in named:
        if found and not is_note(path):
            families.setdefault(found["stem"], []).append((found["language"] != "en", path))
    for family in (sorted(family) for family in families.values() if len(family) > 1):
        first, *others = (_Folder(parent.vault_root, path) for _, path in family)
        alike = [
            f.path for f in others if 2 * len(f.entries.keys() & first.entries) > len(f.entries)
        ]
        if alike:
            return [first.path, *alike]
    return []


def _flat_wiki(top: _Folder) -> Layout | None:
    """Folders of pages at the root. Two kinds of sign make it sure, and one makes it likely."""
    kept, named = top.pick("index.md", "log.md"), top.pick(*_RAW_NAMES, *_SUMMARY_NAMES)
    named = [path for path in named if (top.vault_root / path).is_dir()]
    folders = top.folders() if kept or named else []
    if not folders:
        return None
    cited = _cited_folder(top, folders)
    has_layer = bool(named or cited or _typed_as_summaries(folders))
    is_sure = (len(kept) == 2 and has_layer) or bool(
        cited and (kept or cited.lower() in _RAW_NAMES)
    )
    if not is_sure and not cited and not (kept and has_layer):
        return None
    signs = [f"{' and '.join(kept)} beside folders of pages"] * bool(kept)
    signs += [f"pages that cite {cited}/" if cited else "a folder of sources"]
    why = "it has " + ", and ".join(signs)
    layout = layout_at(top.vault_root, "", KnowledgeBaseFolders(wiki="."), why)
    return replace(layout, is_sure=is_sure)


def _cited_folder(top: _Folder, folders: list[_Folder]) -> str:
    """The folder that the `sources` of most sampled pages lead into, by path or by file name."""
    from wikiwright.markdown.references import bare_name

    named = [_Folder(top.vault_root, path) for path in top.pick(*_RAW_NAMES, *_SUMMARY_NAMES)]
    holding = {stem_of(name): f.path for f in (*folders, *named) for name in f.entries}
    votes, citing = Counter[str](), 0
    for folder in folders:
        for note in folder.sample():
            names = [bare_name(written).lstrip("./").lower() for written in note.strings("sources")]
            into = {top.entries.get(n.partition("/")[0]) or holding.get(stem_of(n)) for n in names}
            votes.update(
                path for path in into if path and path != folder.path and not is_note(path)
            )
            citing += bool(names)
    for path, count in votes.most_common(1):
        is_named = any(path == folder.path for folder in named)
        # Pages that cite each other do not make a layer of sources.
        cites_too = (n.strings("sources") for f in folders if f.path == path for n in f.sample())
        if 2 * count >= citing and (is_named or (count > 1 and not any(cites_too))):
            return path
    return ""


def _typed_as_summaries(folders: list[_Folder]) -> list[str]:
    unusual = (f for f in folders if name_of(f.path).lower() not in PAGE_FOLDERS.values())
    return [
        folder.path
        for folder in unusual
        if (notes := folder.sample())
        and all(_SUMMARY_TYPE.fullmatch(n.word("type")) for n in notes)
    ]


def layout_at(vault_root: Path, root: str, given: KnowledgeBaseFolders, why: str = "") -> Layout:
    def below(inner: str) -> str:
        path = posixpath.normpath(posixpath.join(root, inner.replace("\\", "/")))
        return "" if path == "." else path

    def choose(override: str | None, found: list[str], usual: str) -> str:
        if not override:
            return found[0] if found else usual
        locate(vault_root, below(override))
        return below(override)

    def bookkeeping(override: str | None, name: str) -> str:
        return choose(override, top.pick(name) + inside.pick(name), below(name))

    locate(vault_root, below("."))
    top = _Folder(vault_root, below("."))
    wikis = top.pick("wiki")
    languages = [] if given.wiki else _languages(_Folder(vault_root, wikis[0]) if wikis else top)
    wiki = choose(given.wiki, languages or wikis, below("wiki"))
    inside = _Folder(vault_root, wiki)
    raws, summaries = _source_layers(top, inside, [_Folder(vault_root, p) for p in languages[1:]])
    usual = posixpath.join(
        wiki, "summaries" if posixpath.join(wiki, "sources") in raws else "sources"
    )
    sources = choose(given.sources, summaries, usual)
    raws = [folder for folder in raws if folder not in (wiki, sources)]
    raw = choose(given.raw, raws, below("raw"))
    return Layout(
        root=below("."),
        raw=raw,
        wiki=wiki,
        sources=sources,
        index=bookkeeping(given.index, "index.md"),
        source_index=bookkeeping(given.source_index, "source_index.md"),
        log=bookkeeping(given.log, "log.md"),
        more_raw=tuple(dict.fromkeys(folder for folder in raws if folder != raw)),
        more_sources=tuple(dict.fromkeys(f for f in summaries if f not in (sources, raw))),
        translations=tuple(languages[1:]),
        why=why,
    )


def _source_layers(
    top: _Folder, wiki: _Folder, translations: list[_Folder]
) -> tuple[list[str], list[str]]:
    """The folders of raw sources, and those of summaries."""
    raws = top.pick(*_RAW_NAMES) + wiki.pick(*_RAW_NAMES)
    is_flat = top.path == wiki.path
    summaries = (
        [] if is_flat else [p for f in (wiki, *translations) for p in f.pick(*_SUMMARY_NAMES)]
    )
    summaries += top.pick(*_SUMMARY_NAMES[1:-1])
    folders = wiki.folders() if is_flat or not summaries else []
    summaries = summaries or _typed_as_summaries(folders)
    cited = _cited_folder(top, folders) if is_flat else ""
    for either in dict.fromkeys([*top.pick("sources", *["source"] * is_flat), cited]):
        if either and either not in (*raws, *summaries):
            is_digest = is_flat and not summaries and (bool(raws) or _is_listed(top, either))
            (summaries if is_digest else raws).append(either)
    return raws, summaries


def _is_listed(top: _Folder, folder: str) -> bool:
    """An index lists the summaries that the wiki wrote, and not the texts that it was given."""
    index = next(filter(None, map(top.note, top.pick("index.md"))), None)
    listed = {stem_of(link.path).lower() for link in index.links} if index else set()
    return any(stem_of(name) in listed for name in _Folder(top.vault_root, folder).entries)
