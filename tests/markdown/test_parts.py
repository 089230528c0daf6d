from hypothesis import given
from hypothesis import strategies as st

from wikiwright.text.parts import in_parts


@given(
    st.lists(st.sampled_from(["a", "é", "水", "🌾", " ", ". ", "\n", "\r\n"])), st.integers(4, 30)
)
def test_the_parts_fit_and_make_up_the_text(pieces, most):
    parts = in_parts(text := "".join(pieces), most)
    assert "".join(parts) == text
    assert all(len(part.encode()) <= most for part in parts)


def test_a_blank_line_is_the_first_place_to_cut():
    assert in_parts("The old mill.\n\nIt. Is\nshut", 22) == ["The old mill.\n", "\nIt. Is\nshut"]
