import pytest

from wikiwright.models.quotes import find_quote

TEXT = (
    "It’s an **unstable** design — the café\r\n   opened in 1901, at 12.5 metres. 桥于1901年通车。"
)


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("it's an unstable design - the", "It’s an **unstable** design — the"),
        ('"The cafe\u0301 opened in 1901."', "the café\r\n   opened in 1901"),
        ("1901年通车", "1901年通车"),
    ],
)
def test_a_faithful_copy_is_found(quote, found):
    start, end = find_quote(quote, TEXT)
    assert TEXT[start:end] == found


@pytest.mark.parametrize(
    "quote",
    [
        *("", "   ", "the", "........", "opened in 1902", "opened in 190", "stable design"),
        *("in 1901, at 12", "5 metres. 桥", "the café ... 1901"),
    ],
)
def test_anything_else_is_not(quote):
    assert find_quote(quote, TEXT) is None
