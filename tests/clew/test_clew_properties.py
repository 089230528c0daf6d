"""Invariants over generated graphs and text."""

from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.clew import notes
from wikiwright.clew.cycles import find_cycles, study_steps
from wikiwright.clew.diagnose import marker_findings
from wikiwright.clew.request import ClewRequest
from wikiwright.clew.validation import validate_package
from wikiwright.clew.workflow import export_vault
from wikiwright.progress import Progress

PIECES = [
    *("[[A]]", "[[B#H]]", "[[Gone]]", "[x](B.md)", "::", "requires", "prereq", "\n", "\r\n", " "),
    *("\n  - ", "\n## H\n", "%%", "<!--", "-->", "`", "```", '"', "'", "[", "]", "{", "#", ":"),
    *("relation: ", "target_topic_id: ", "https://a.example", "Words of prose. ", "语", ","),
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=14))
def test_a_cycle_is_found_exactly_when_no_order_of_study_exists(pairs):
    cycles, order = list(find_cycles(pairs)), TopologicalSorter()
    for source, target in pairs:
        order.add(target, source)
    if cycles:
        with pytest.raises(CycleError):
            order.prepare()
    else:
        steps = study_steps(pairs)
        assert all(steps[source] < steps[target] for source, target in pairs)
    for cycle in cycles:
        assert set(zip(cycle, cycle[1:] + cycle[:1], strict=True)) <= set(pairs)


def test_a_long_chain_needs_no_recursion():
    assert len(next(find_cycles((n, (n + 1) % 20_000) for n in range(20_000)))) == 20_000


@settings(max_examples=150)
@given(entries=TEXT, body=TEXT, placeholders=st.booleans())
def test_any_note_gives_a_valid_package_or_a_reason(make_vault, entries, body, placeholders):
    text = f"---\nmapmind_relations:{entries}\n---\n{body}"
    vault = make_vault(notes(A="", B="") | {"C.md": text}).open()
    request = ClewRequest(defaults=True, placeholders=placeholders, artifacts=True)
    export = export_vault(vault, request, Progress())
    if export.data:
        assert validate_package(export.data, "package").errors == []
    else:
        assert export.report.questions or {error.path for error in export.report.errors} == {"C.md"}
    for finding in marker_findings(text, vault.index.facts("C.md").links):
        assert 0 <= finding.start <= finding.end <= len(text)
