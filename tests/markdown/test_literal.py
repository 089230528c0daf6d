import pytest

from wikiwright.markdown.from_html import markdown_from, parse_html
from wikiwright.markdown.literal import CODE_SPAN, code_span, code_spans_in, inline_text


def runs(markdown):
    return any(s["code"].strip().startswith(("=", "$=")) for s in CODE_SPAN.finditer(markdown))


@pytest.mark.parametrize("text", ["= this.file.name", "$= dv.span(1)", "=`x`", "a = b", "$5"])
def test_a_code_span_is_no_query_and_reads_back_as_it_was(text):
    assert not runs(code_span(text))
    assert code_spans_in(f"- {code_span(text)} and {code_span(text)}") == [text, text]


def test_a_span_without_the_guard_reads_the_same():
    assert code_spans_in("- `= 4` → `` =`5` ``") == ["= 4", "=`5`"]


@pytest.mark.parametrize("text", ["It is `= 1 + 1`.", "`` $= dv.span(1) `` it is"])
def test_a_query_in_quoted_text_does_not_run(text):
    assert runs(text)
    assert not runs(inline_text(text))
    assert inline_text(inline_text(text)) == inline_text(text)


def test_code_in_a_web_page_does_not_run():
    html = "<p>Type<code> $= dv.span(1)</code> or <kbd>q</kbd></p><pre><code>= 1</code></pre>"
    markdown = markdown_from(parse_html(html))
    assert markdown == "Type `\u2060$= dv.span(1)` or `q`\n\n```\n= 1\n```"
