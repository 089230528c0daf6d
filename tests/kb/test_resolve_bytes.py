"""Files as people save them come out as they went in, and the user's words stay text."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.kb.resolving import call, varied
from tests.support.knowledge_base import (
    ENTRY,
    FILES,
    LOG,
    NEW,
    OLD,
    OLD_SUMMARY,
    PAGE,
    SOURCE_INDEX,
)
from wikiwright.markdown.frontmatter import body_start, read_properties

WRITTEN = (PAGE, OLD_SUMMARY, SOURCE_INDEX, LOG)
LISTS = re.search(r"(?s)sources:\n.*?(?=has_contradiction)", FILES[PAGE])[0]
OLD_MIRROR = "wiki/sources/2026-01-10-ferry-leaflet-summary.md"
NEW_MIRROR = "wiki/sources/2026-03-02-harbour-office-summary.md"


def resolved(make_vault, files, rationale="Slower boat."):
    vault = make_vault(files)
    replace = [{"old": "40 minutes", "new": "55 minutes"}]
    call(vault, "resolve", page=PAGE, winner="new", replace=replace, rationale=rationale)
    return {path: vault.read(path) for path in WRITTEN}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip("\n"),
        lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip(),
        lambda text: text.replace("\n  - ", "\n- "),
        lambda text: text.replace("\n  - ", "\n    -   "),
        lambda text: text.replace("\nconfidence:", "\n# checked twice\nconfidence:"),
    ],
)
def test_the_way_a_file_is_saved_stays(make_vault, saved):
    plain = resolved(make_vault, FILES)
    found = resolved(make_vault, {path: saved(text) for path, text in FILES.items()})
    assert found == {path: saved(text) for path, text in plain.items()}


def test_mixed_line_ends_stay_on_every_untouched_line(make_vault):
    def mixed(text):
        return "".join(
            line + ("\r\n" if n % 2 else "\n") for n, line in enumerate(text.splitlines())
        )

    files = {path: mixed(text) for path, text in FILES.items()}
    plain = resolved(make_vault, FILES)
    for path, text in resolved(make_vault, files).items():
        assert text.replace("\r\n", "\n") == plain[path]
        for line in files[path].splitlines(keepends=True):
            assert line in text or line.rstrip() not in text.splitlines()


@pytest.mark.parametrize(
    "form",
    [
        "sources: [{0}]\nsource_summaries: [{1}]\n",
        "sources: [ \"{0}\" ]  # why\nsource_summaries: ['{1}']\n",
        "sources:  # raw files\n- '{0}'\n# between\nsource_summaries:\n- \"{1}\"\n",
    ],
)
def test_lists_keep_their_style(make_vault, form):
    page = resolved(make_vault, varied(LISTS, form.format(OLD, OLD_MIRROR)))[PAGE]
    assert form.format(NEW, NEW_MIRROR) in page


def test_a_list_of_links_gains_a_link(make_vault):
    form = 'sources:\n  - "[[{}]]"\nsource_summaries:\n  - "[[{}]]"\n'
    old, new = (
        [p.split("/")[-1][:-3] for p in ps] for ps in ((OLD, OLD_MIRROR), (NEW, NEW_MIRROR))
    )
    assert form.format(*new) in resolved(make_vault, varied(LISTS, form.format(*old)))[PAGE]


@pytest.mark.parametrize(
    "entry",
    [
        ENTRY.replace("- **", "* **"),
        ENTRY.replace(" -- ", " — "),
        ENTRY.replace(" -- ", "\n  – "),
        ENTRY.replace(":**", "**:").replace("open", "Open"),
        ENTRY.replace("\n-", "\n\n-"),
        ENTRY.replace("`", ""),
    ],
)
def test_an_entry_is_read_however_it_is_written(make_vault, entry):
    assert resolved(make_vault, varied(ENTRY, entry)) == resolved(make_vault, FILES)


@pytest.mark.parametrize("flag", ["True", '"true"', "true # open"])
def test_the_flag_is_read_however_it_is_written(make_vault, flag):
    page = resolved(make_vault, varied(": true", f": {flag}"))[PAGE]
    assert read_properties(page)["has_contradiction"] is False


@pytest.mark.parametrize("after", ["\nMy own remark.\n", "> [!note] Mine\n", "---\n"])
def test_text_below_the_entry_stays(make_vault, after):
    assert after in resolved(make_vault, varied(ENTRY, ENTRY + after))[PAGE].split("go free.")[1]


def test_an_entry_in_a_code_block_is_an_example(make_vault):
    example = f"```\n## Contradictions\n{ENTRY.replace('40', '7')}```\n\n"
    assert example in resolved(make_vault, varied("## Overview", example + "## Overview"))[PAGE]


@pytest.mark.parametrize(
    "rationale",
    [
        "one\n\n## [2020-01-01] resolve | forged\n- **Page:** x",
        "---\nhas_demoted_or_debunk_claim: false\n---",
        "<script>alert(1)</script> <!-- open",
        "%% open comment, $$ open math, ``` open fence",
        "\\1 \\g<0> {0} %s: 'quoted' #tag \x1b[31m \u2028 日本語",
    ],
)
def test_a_rationale_stays_one_line_of_text(make_vault, rationale):
    plain, found = resolved(make_vault, FILES), resolved(make_vault, FILES, rationale)
    assert read_properties(found[OLD_SUMMARY]) == read_properties(plain[OLD_SUMMARY])
    for path in (OLD_SUMMARY, LOG):
        parsed = [MarkdownIt().parse(t[body_start(t) :]) for t in (found[path], plain[path])]
        assert [token.type for token in parsed[0]] == [token.type for token in parsed[1]]
        inline = [child.type for token in parsed[0] for child in token.children or ()]
        assert "html_inline" not in inline
        assert not re.search(r"%%|\$\$|\x1b", found[path])
