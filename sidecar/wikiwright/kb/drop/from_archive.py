"""Word documents and EPUB books, both of which are zip archives of XML."""

import io
import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

import mammoth  # type: ignore[import-untyped]
from bs4 import BeautifulSoup, Tag

from wikiwright.errors import WikiwrightError
from wikiwright.kb.drop.document import SOURCE_BYTES, Document, not_dropped, too_large, unsupported
from wikiwright.limits import NOTE_BYTES
from wikiwright.markdown.from_html import markdown_from, parse_html
from wikiwright.progress import Progress

_WORD_TEXT, _BOOK_INDEX = "word/document.xml", "META-INF/container.xml"
_WORD_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
"""
_TEX_OF = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{{{e}}}^{{{sup}}}",
    "sSub": "{{{e}}}_{{{sub}}}",
    "sSubSup": "{{{e}}}_{{{sub}}}^{{{sup}}}",
    "rad": r"\sqrt[{deg}]{{{e}}}",
    "nary": "{chr}_{{{sub}}}^{{{sup}}} {e}",
    "d": "{begChr}{e}{endChr}",
}


def read_archive(data: bytes, name: str, progress: Progress) -> Document:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(file.file_size for file in archive.infolist()) > 4 * SOURCE_BYTES:
                raise too_large(f"{name}, unpacked,", 4 * SOURCE_BYTES)
            if _WORD_TEXT in archive.namelist():
                document = _read_word(archive)
            elif _BOOK_INDEX in archive.namelist():
                document = _read_book(archive, name, progress)
            else:
                raise unsupported(name)
    except WikiwrightError:
        raise
    except Exception as error:  # A damaged file fails in whichever part of the parser meets it.
        why = f"is damaged or has a password ({str(error)[:100]}). Save or download it again."
        raise not_dropped("bad-document", name, why) from None
    if len(document.body) > NOTE_BYTES:
        raise too_large(f"The text of {name}", NOTE_BYTES)
    return document


def _xml(archive: ZipFile, path: str) -> BeautifulSoup:
    return BeautifulSoup(archive.read(path) if path in archive.namelist() else b"", "xml")


def _title(properties: BeautifulSoup) -> str:
    return title.text if (title := properties.find("title")) else ""


def _read_word(archive: ZipFile) -> Document:
    # Mammoth passes over equations, so it is handed a copy that has them as TeX.
    text = _xml(archive, _WORD_TEXT)
    for equation in text("oMath"):
        run = text.new_tag("w:r")
        run.append(text.new_tag("w:t", string=rf"\({_tex(equation)}\)"))
        (equation.find_parent("oMathPara") or equation).insert_before(run)
    with ZipFile(copy := io.BytesIO(), "w") as edited:
        for path in archive.namelist():
            edited.writestr(path, str(text) if path == _WORD_TEXT else archive.read(path))
    html = mammoth.convert_to_html(copy, style_map=_WORD_STYLES, convert_image=lambda _: []).value
    page = parse_html(html)
    return Document(markdown_from(page), "note", _title(_xml(archive, "docProps/core.xml")))


def _tex(element: Tag) -> str:
    children = element.find_all(recursive=False)
    if element.name not in _TEX_OF:
        return element.text if element.name == "t" else "".join(map(_tex, children))
    parts = {"chr": "∫", "begChr": "(", "endChr": ")"}
    parts |= {s.name: str(s.get("m:val", "")) for s in children[0].find_all(list(parts))}
    for name in ("e", "num", "den", "sub", "sup", "deg"):
        parts[name] = ",".join(_tex(child) for child in children if child.name == name)
    return _TEX_OF[element.name].format_map(parts)


def _read_book(archive: ZipFile, name: str, progress: Progress) -> Document:
    index = str(_xml(archive, _BOOK_INDEX)("rootfile")[0]["full-path"])
    package, folder = _xml(archive, index), posixpath.dirname(index)
    files = {
        item["id"]: posixpath.normpath(posixpath.join(folder, unquote(str(item["href"]))))
        for item in package("item")
        if "nav" not in str(item.get("properties")).split()
    }
    paths = [files[each["idref"]] for each in package("itemref") if each["idref"] in files]
    locked = _xml(archive, "META-INF/encryption.xml")("CipherReference")
    if any(unquote(str(each.get("URI"))) in paths for each in locked):
        raise not_dropped("bad-document", name, "is copy-protected. Drop a copy that is not.")
    chapters = []
    for number, path in enumerate(paths):
        progress.report("Reading chapters", number, len(paths))
        chapters.append(markdown_from(parse_html(archive.read(path).decode())))
    return Document("\n\n".join(filter(None, chapters)), "misc", _title(package))
