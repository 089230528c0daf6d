"""Plans the raw file for a new source, its log entry, and its line in the ledger of addresses."""

import hashlib
import itertools
import posixpath
import re
import textwrap
import unicodedata
from urllib.parse import unquote, urlsplit

from wikiwright.errors import WikiwrightError
from wikiwright.kb.drop.document import Document, not_dropped
from wikiwright.kb.drop.duplicates import refuse_known_address, refuse_known_text
from wikiwright.kb.drop.extract import extract
from wikiwright.kb.drop.from_file import read_source_file
from wikiwright.kb.drop.request import DropReport, DropRequest
from wikiwright.kb.log import add_log_entry
from wikiwright.kb.pages import require_layout, today
from wikiwright.kb.quoting import quoted
from wikiwright.kb.raw import DATE_PREFIX, RAW_FOLDERS, RawType, clean_tags, raw_paths, url_ledger
from wikiwright.markdown.frontmatter_edit import new_frontmatter
from wikiwright.markdown.prose import plain_text, read_passages, sentence_spans
from wikiwright.markdown.sections import read_sections
from wikiwright.markdown.splice import insert_lines
from wikiwright.progress import Progress
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import is_note, name_of, stem_of
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

_SLUG_CHARACTERS = 60
_TITLE_CHARACTERS = 200
_OPENING_CHARACTERS = 4000
_LETTERS = str.maketrans({"ß": "ss", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "'": ""})


def plan_drop(vault: Vault, request: DropRequest, progress: Progress) -> Proposal[DropReport]:
    layout = require_layout(vault)
    document, name, origin = _read(vault, layout, request, progress)
    body = document.body.strip("\n").rstrip()
    if not any(map(str.isalnum, body)):
        raise not_dropped("no-text", name, "has no text.")
    if not request.again:
        refuse_known_text(vault, name, body)
    title = request.title or document.title or _title_from(body, request.name or name, origin)
    title = "".join(filter(str.isprintable, " ".join(title.split())))[:_TITLE_CHARACTERS]
    kind, source = request.type or document.type, _shown(document.url) if document.url else origin
    path = _free_path(vault, layout, RAW_FOLDERS[kind], title)
    properties = {"title": title, "source": source, "type": kind, "status": "pending"}
    tags = clean_tags([*request.tags, *document.tags])
    block = new_frontmatter({**properties, "dropped_date": today(), "tags": tags})
    draft = Draft(vault)
    draft.create(path, f"{block}\n{body}\n")
    if source not in ("local", "manual"):
        _add_address(draft, url_ledger(layout), source)
    fields = {"Source": quoted(source), "File": layout.inner(path), "Status": "pending"}
    add_log_entry(draft, layout, "drop", f'"{quoted(title)}"', fields)
    report = DropReport(path, title, kind, len(body.split()), document.warnings)
    return Proposal(plan=draft.plan(f"Drop {title}"), report=report)


def _read(
    vault: Vault, layout: Layout, request: DropRequest, progress: Progress
) -> tuple[Document, str, str]:
    """The document, what to call it in a message, and its `source` property."""
    if sum(x is not None for x in (request.note, request.text, request.url, request.data)) != 1:
        raise WikiwrightError("bad-params", "Give exactly one of note, text, url and data.")
    if request.url is not None:
        from wikiwright.kb.drop.download import download

        url = _shown(request.url)
        if not request.again:
            refuse_known_address(vault, url, url_ledger(layout))
        got = download(request.url.strip(), url, progress)
        document = extract(got.data, url, progress, media_type=got.media_type, charset=got.charset)
        kind: RawType = "paper" if document.type == "paper" else "article"
        return document._replace(type=kind, url=""), url, url
    if request.note is not None:
        path = vault.path_of(request.note)
        if is_note(path) and (layout.is_gated(path) or layout.is_content(path)):
            raise not_dropped("bad-source", path, "is already a part of the knowledge base.")
        return extract(read_source_file(vault.locate(path), path), path, progress), path, "local"
    data = request.data if request.text is None else request.text.encode(errors="replace")
    is_file = request.text is None and bool(request.name)
    name = request.name if is_file else "The text"
    return extract(data or b"", name, progress), name, "local" if is_file else "manual"


def _shown(url: str) -> str:
    """The address without a user name or password, which must not reach the vault."""
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            address = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
            return re.sub(r"\s", "%20", address)
    except ValueError:
        pass
    raise not_dropped("bad-url", "That address", "is not a valid http:// or https:// address.")


def _title_from(body: str, name: str, origin: str) -> str:
    """Its opening heading, else its file's name, else its first words."""
    opening = body[:_OPENING_CHARACTERS]
    passages, sections = read_passages(opening), read_sections(opening)
    if sections and (not passages or sections[0].heading.start < passages[0].start):
        heading = sections[0].heading
        if (heading.level == 1 or origin == "manual") and (title := plain_text(heading.text)):
            return title
    if name != "The text":
        file = name if origin in ("local", "manual") else unquote(urlsplit(name).path)
        stem = DATE_PREFIX.sub("", posixpath.splitext(name_of(file.replace("\\", "/")))[0])
        if stem := (stem if " " in stem else re.sub(r"[-_]+", " ", stem)).strip():
            return stem[0].upper() + stem[1:]
    for passage in passages[:1]:
        start, end = next(sentence_spans(opening, passage.start, passage.end))
        return "".join(textwrap.wrap(plain_text(opening[start:end]), 70)[:1]) or "Untitled"
    return "Untitled"


def _free_path(vault: Vault, layout: Layout, folder: str, title: str) -> str:
    """The stem is unique across all of `raw/`, because the summary is named after it."""
    letters = unicodedata.normalize("NFKD", title.lower().translate(_LETTERS))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    slug = "-".join(re.findall(r"[a-z0-9]+", bare))
    slug = slug or f"source-{hashlib.sha256(title.encode()).hexdigest()[:8]}"
    taken = {stem_of(path).lower() for path in raw_paths(vault)}
    for number in itertools.count(1):
        ending = f"-{number}" if number > 1 else ""
        stem = f"{today()}-{slug[: _SLUG_CHARACTERS - len(ending)].rstrip('-')}{ending}"
        path = posixpath.join(layout.raw, folder, f"{stem}.md")
        if stem not in taken and not vault.exists(layout.summary_of(path)):
            break
    return path


def _add_address(draft: Draft, ledger: str, url: str) -> None:
    text = draft.read(ledger) if draft.exists(ledger) else ""
    if url not in text.split():
        draft.write(ledger, insert_lines(text, len(text), url + "\n"))
