import os
import subprocess
import sys
from datetime import date

import pytest

from tests.support.asking import KB, SECRET, WIKI, ask
from tests.support.vaults import COMMAND
from wikiwright import device
from wikiwright.kb.ask.intent import read_intent

AUDITED = """
import sys
from wikiwright.cli import main
sys.addaudithook(lambda event, a: event == "open" and print("OPEN", a[0], file=sys.stderr))
sys.exit(main())
"""
SOURCES = f"{KB}/wiki/sources"


@pytest.fixture
def wiki(make_vault):
    return make_vault(WIKI)


def audited(wiki, *arguments):
    command = [sys.executable, "-c", AUDITED, "ask", *arguments, "--vault", wiki.root]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", check=True)
    opened = [line.replace(os.sep, "/") for line in done.stderr.splitlines() if "OPEN" in line]
    assert any("index.md" in line for line in opened)
    marks = ("/wiki/sources/", "/raw/", "source_index.md", "disguised")
    return done.stdout, [line for line in opened if any(mark in line for mark in marks)]


@pytest.mark.parametrize("flags", [(), ("--sources", "maybe"), ("--file", "--yes")])
def test_without_a_yes_no_gated_file_is_opened_whatever_is_cached(wiki, flags):
    if os.name != "nt":
        (wiki.root / KB / "wiki/concepts/disguised.md").symlink_to("../../raw/notes/survey.md")
    question = "Where did the lighthouse surveyor sail from, according to the sources?"
    out, gated = audited(wiki, question, "--sources", "yes")
    assert SECRET in out and gated
    wiki.run("check")
    out, gated = audited(wiki, question, *flags)
    assert gated == [] and SECRET not in out and "Source corroboration" not in out
    assert not any(
        SECRET.encode() in (d or b"")
        for p, d in wiki.snapshot().items()
        if p not in WIKI and "disguised" not in p
    )


def test_anchored_sources_validate_challenge_and_go_missing(wiki):
    before = wiki.snapshot()
    answer = ask(wiki, "How tall is the lighthouse?", sources=True)
    assert [(f.quote.name, f.relation, f.demoted) for f in answer.findings] == [
        ("wiki/sources/survey-summary.md", "validates", False),
        ("wiki/sources/blog-summary.md", "challenges", True),
    ]
    assert "blog-summary.md [demoted]" in answer.markdown and "disagrees" in answer.markdown
    missing = "wiki/sources/lost-summary.md referenced but not found — run wikiwright kb lint."
    assert missing in answer.gaps and "[[wiki/sources" not in answer.markdown
    assert wiki.snapshot() == before


@pytest.mark.parametrize(
    ("question", "stems"),
    [
        ("What did I read last week?", ["puffins", "survey"]),
        ("What did I read about the lighthouse last week?", ["survey"]),
        ("Which articles did I read about puffins?", ["puffins"]),
        ("Which sources were demoted?", ["blog"]),
        ("What did I ingest yesterday?", []),
    ],
)
def test_questions_about_sources(wiki, question, stems):
    closed = ask(wiki, question)
    assert closed.gate.wanted and closed.gate.reason and closed.summaries == []
    assert ask(wiki, question, True).summaries == [f"{SOURCES}/{s}-summary.md" for s in stems]


def test_a_missing_source_index(wiki):
    (wiki.root / KB / "source_index.md").unlink()
    answer = ask(wiki, "What did I read last week?", sources=True)
    assert "Source index not found." in answer.markdown and answer.summaries == []


def test_a_summary_path_cannot_lead_elsewhere(wiki, tmp_path):
    (tmp_path / "private.md").write_text("The lighthouse hides gold.")
    path = f"{KB}/wiki/entities/lighthouse.md"
    outside = os.path.relpath(tmp_path / "private.md", wiki.root / KB)
    wiki.write(path, WIKI[path].replace("wiki/sources/lost-summary.md", outside))
    answer = ask(wiki, "How tall is the lighthouse?", sources=True)
    assert "gold" not in answer.markdown and any("private.md" in gap for gap in answer.gaps)


@pytest.mark.parametrize(
    "question", ["Is it open source?", "What is the source of the Nile?", "What happened in 1972?"]
)
def test_ordinary_questions_do_not_call_for_sources(question):
    assert read_intent(question, date(2026, 5, 13)).reason == ""


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("last week", "2026-05-04", "2026-05-13"),
        ("in the past 3 days", "2026-05-10", "2026-05-13"),
        ("this month", "2026-05-01", "2026-05-13"),
        ("in December", "2025-12-01", "2025-12-31"),
        ("since 2026-04-02", "2026-04-02", "2026-05-13"),
    ],
)
def test_date_cues(words, first, last):
    intent = read_intent(f"What did I read {words}?", date(2026, 5, 13))
    assert (str(intent.period.first), str(intent.period.last), intent.subject) == (first, last, "")


def test_only_the_device_can_always_allow_sources(wiki):
    def granted(*flags):
        return wiki.run("ask", "lighthouse", "--json", *flags).json["gate"]["granted"]

    setting = "[ask]\nalways-allow-sources = true\n"
    wiki.write(".wikiwright.toml", setting)
    assert not granted()
    device.make_private(device.config_file().parent)
    device.config_file().write_text(setting)
    assert granted() and not granted("--sources", "no")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("reply", "is_open"), [("yes", True), ("yes, maybe", False), ("\4", False)]
)
def test_a_terminal_is_asked_once(wiki, reply, is_open):
    ours, theirs = os.openpty()
    command = [*COMMAND, "ask", "What did I read last week?", "--vault", wiki.root]
    shown = b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as process:
        while b"[y/n]" not in shown:
            shown += os.read(ours, 4096)
        os.write(ours, reply.encode() + b"\n")
        assert process.wait(60) == 0
        shown += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert shown.count(b"[y/n]") == 1 and (b"Puffins" in shown) == is_open
