"""`check`, as a user runs it."""

import json
import os
import sys

import pytest

from tests.support import knowledge_base as kb
from tests.support.vaults import run

LINK_CODES = ("missing-file", "missing-heading", "missing-block")


def test_each_kind_of_fault_with_its_place_and_likely_target(make_vault):
    vault = make_vault(
        {
            "Home.md": "😀 [[Sourdough starter]] [[bread#proving]] [[bread#^tipp]]\n\n[[Rye]]\n\n"
            "| a |\n|---|\n| [[bread|loaf]] |\n\n[t](My notes.md) [sic](as it was)\n"
            "[[bread#Oven]]",
            "starter.md": "---\ntitle: Sourdough starter\nsee: [[bread]]\n---\n",
            "bread.md": "## Proofing\n## Oven\nUse steam. ^tips\n",
            **dict.fromkeys(["My notes.md", "a/Rye.md", "grain/Rye.md"], ""),
        }
    )
    done = vault.run("check", "--json")
    fields = ("path", "line", "column", "code", "severity", "target", "suggestion")
    assert [tuple(p[f] for f in fields) for p in done.json["problems"]] == [
        ("Home.md", 1, 3, "missing-file", "warning", "Sourdough starter", "starter"),
        ("Home.md", 1, 25, "missing-heading", "warning", "bread#proving", "bread#Proofing"),
        ("Home.md", 1, 43, "missing-block", "warning", "bread#^tipp", "bread#^tips"),
        ("Home.md", 3, 1, "ambiguous-link", "information", "Rye", "a/Rye"),
        ("Home.md", 7, 3, "not-a-link", "warning", "bread", None),
        ("Home.md", 9, 1, "not-a-link", "warning", "My notes.md", None),
        ("starter.md", 3, 6, "not-a-link", "warning", "bread", None),
    ]
    assert (done.status, done.json["notes"], done.json["links"]) == (1, 6, 5)
    text = vault.run("check").out
    assert "Home.md:1:3: warning missing-file" in text and "  | | [[bread|loaf]] |" in text


def test_information_alone_is_no_failure_and_reading_writes_nothing(make_vault):
    vault = make_vault({"n.md": "[[x]]", "a/x.md": "", "b/x.md": "[[x]]"})
    before, done = vault.snapshot(), vault.run("check", "--json")
    assert (done.status, len(done.json["problems"])) == (0, 1)
    assert done.json["causes"][0]["choices"] == ["a/x.md", "b/x.md"]
    assert vault.snapshot() == before


def test_silence_where_the_evidence_is_unsettled(make_vault):
    text = "[[x#^ID]] [[x#[^1]]] [[er/x]] [[t#Only in b]] [[x\\|y]] [[{{date}}]] [[<% tp.x %>]]"
    files = {"n.md": text, "folder/x.md": "p ^id", "a/t.md": "", "b/t.md": "# Only in b"}
    assert [code for _, _, code, _ in make_vault(files).problems()] == ["ambiguous-link"]


def test_canvas_cards_and_dot_folders(make_vault):
    nodes = [
        {"type": "file", "file": "a.md", "subpath": "#Gone"},
        {"type": "file", "file": "lost.png"},
        {"type": "text", "text": "[[a]]\n[[hidden]]"},
    ]
    canvas = json.dumps({"nodes": nodes})
    vault = make_vault({"b.canvas": canvas, "a.md": "[[b.canvas]]", ".trash/hidden.md": "[[no]]"})
    assert [p[3] for p in vault.problems()] == ["a.md#Gone", "lost.png", "hidden"]


def test_what_is_a_target_but_not_reported_on(make_vault):
    quiet = ["Archive/a.md", "x/draft-b.md", "old/deep/c.md", "d.tmp.md", "knowledge-base/raw/e.md"]
    vault = make_vault(
        dict.fromkeys(quiet, "[[nowhere]]")
        | {
            "n.md": "[[a]] [[draft-b]] [[c]] [[e]] [[2027-01-05]] [[lost]] [[a#Gone]] [[a#^gone]]",
            ".obsidian/app.json": json.dumps(
                {"userIgnoreFilters": ["Archive/", "/draft-/", "/(/"]}
            ),
            ".wikiwright.toml": 'ignore = ["old/", "*.tmp.md"]\nignore-targets = ["20??-*"]\n'
            '[severity]\nmissing-heading = "off"\nmissing-block = "error"\n',
        }
    )
    found = [p for p in vault.run("check", "--json").json["problems"] if p["code"] in LINK_CODES]
    assert [(p["target"], p["severity"]) for p in found] == [
        ("lost", "warning"),
        ("a#^gone", "error"),
    ]


@pytest.mark.parametrize(
    ("config", "words"),
    [("ignore = [", "end of document"), ("ignore = 3", "ignore"), ("version = 2", "Upgrade")],
)
def test_a_bad_config_is_named(make_vault, config, words):
    done = make_vault({".wikiwright.toml": config}).run("check", "--json")
    assert done.status == 2
    assert ".wikiwright.toml" in done.json["error"]["message"] and words in done.out


def test_an_unknown_setting_is_told_and_ignored(make_vault):
    done = make_vault({".wikiwright.toml": '\ufeffmodel-url = "x"\r\n'}).run("check", "--json")
    assert done.status == 0 and "`model-url` is not a setting" in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="needs symbolic links, pipes and byte names")
def test_one_bad_file_never_stops_the_rest(make_vault, tmp_path):
    vault = make_vault(
        {
            "good.md": "[[wide#H]] [[out#H]] [[lost]]",
            "wide.md": "# H".encode("utf-16"),
            "latin.md": "a\ncafé".encode("cp1252"),
            "huge.md": b"a" * (17 << 20),
            "bad.canvas": "{",
            os.fsdecode(b"\xff.md"): "[[lost]]",
        }
    )
    (tmp_path / "secret.md").write_text("[[secret link]]")
    links = {"out.md": tmp_path / "secret.md", "door": tmp_path, "loop": ".", "dangling.md": "gone"}
    for name, target in (links | {"self.md": "self.md"}).items():
        (vault.root / name).symlink_to(target)
    os.mkfifo(vault.root / "pipe.md")
    problems = vault.run("check", "--json").json["problems"]
    unreadable = {p["path"]: p["message"] for p in problems if p["code"] == "unreadable"}
    reasons = {"wide.md": "UTF-16", "latin.md": "ine 2", "huge.md": "16 MiB", "bad.canvas": "JSON"}
    reasons |= {
        "out.md": "outside",
        "door": "outside",
        "dangling.md": "nothing",
        "self.md": "links",
    }
    assert unreadable.keys() == reasons.keys()
    assert all(words in unreadable[path] for path, words in reasons.items())
    assert [p["target"] for p in problems if p["code"] != "unreadable"] == ["lost", "lost"]
    assert "secret link" not in vault.run("check").out


def test_paths_narrow_the_report_and_the_vault_is_found_upward(make_vault):
    vault = make_vault({".obsidian/app.json": "", "a/x.md": "[[y]] [[no]]", "b/y.md": "[[no]]"})
    for arguments in (["x.md"], ["."], [vault.root / "a"], ["a/x"]):
        found = run("check", *arguments, "--json", cwd=vault.root / "a").json
        assert [(p["path"], p["target"]) for p in found["problems"]] == [("a/x.md", "no")]
    assert vault.run("check", "../x.md", "--json").json["error"]["code"] == "outside-vault"
    assert vault.run("check", "none.md", "--json").json["error"]["code"] == "no-file"


@pytest.mark.skipif(sys.platform == "win32", reason="such file names do not exist there")
def test_text_from_a_note_stays_text_in_every_format(make_vault):
    vault = make_vault({"a,b:\n::error::c.md": "[[\x1b[2J100%\x07]]"})
    text, github = vault.run("check").out, vault.run("check", "--format", "github").out
    assert "\x1b" not in text + github and "\\x1b[2J" in text and "\n::" not in text
    (line,) = github.splitlines()
    assert line.startswith("::warning file=a%2Cb%3A%0A%3A%3Aerror%3A%3Ac.md,line=1,col=1,")
    assert "100%25" in line


def test_sarif_names_files_from_the_working_folder(make_vault):
    vault = make_vault({"docs/My note.md": "\n[[no]]"})
    sarif = run("check", "--vault", "docs", "--format", "sarif", cwd=vault.root).json
    (result,) = sarif["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (sarif["version"], result["ruleId"]) == ("2.1.0", "missing-file")
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == (
        "docs/My%20note.md",
        2,
    )


def test_the_hook_hands_an_agent_the_right_links(make_vault):
    vault = make_vault(kb.FILES | {"new.md": "[[Island ferry]] [[nowhere]]", "fine.md": "[[new]]"})

    def hook(path):
        tool_input = {"file_path": str(vault.root / path)}
        event = {"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": tool_input}
        return run("check", "--hook", stdin=json.dumps(event | {"cwd": str(vault.root)}))

    done = hook("new.md")
    output = done.json["hookSpecificOutput"]
    assert (done.status, output["hookEventName"]) == (0, "PostToolUse")
    assert "nowhere" in output["additionalContext"]
    assert hook("fine.md")[:2] == hook("main.py")[:2] == hook("gone.md")[:2] == (0, "")
    vault.write("new.md", "[[The boat]] " * 900)
    vault.write("boat.md", "---\ntitle: The boat\n---\n")
    context = hook("new.md").json["hookSpecificOutput"]["additionalContext"]
    assert "Write: [[boat|The boat]]" in context and len(context) < 10_000


@pytest.mark.parametrize("arguments", [[], ["--nonsense"]])
@pytest.mark.parametrize("event", ["", "[1]", "{", '{"tool_input": {"file_path": "\\u0000.md"}}'])
def test_the_hook_never_blocks_an_agent(event, arguments):
    assert run("check", "--hook", *arguments, stdin=event)[:2] == (0, "")


def test_cases_from_other_checkers_bug_reports(make_vault, shared):
    for case in json.loads(shared("cases/links.json").read_text("utf-8")):
        found = [
            (p, n, t)
            for p, n, code, t in make_vault(case["files"]).problems()
            if code in LINK_CODES
        ]
        expected = [(broken["path"], broken["line"], broken["target"]) for broken in case["broken"]]
        assert sorted(found) == sorted(expected), case["about"]


def test_on_obsidians_help_only_its_made_up_example_is_missing(real_vault):
    problems = real_vault("obsidian-help").problems()
    assert {(code, target[:7]) for _, _, code, target in problems} == {("missing-file", "Example")}


@pytest.mark.parametrize(
    "suffix", [" (Conflicted copy laptop 202601021504)", ".sync-conflict-20260102-150405-ABCDEFG"]
)
def test_a_conflict_copy_is_told_and_doubles_nothing(make_vault, suffix):
    page, copy = kb.PAGE_TEXT.replace("Island ferry", "The boat"), kb.PAGE[:-3] + suffix + ".md"
    vault = make_vault(kb.FILES | {kb.PAGE: page, copy: page, "n.md": "[[The boat]]"})
    assert len(vault.run("contradictions", "--json").json["contradictions"]) == 1
    assert vault.run("fix", "--yes", "--json").json["fixed"] == 1
    assert vault.problems() == [(copy, 1, "sync-conflict", "")]


def test_a_name_that_starts_with_a_bracket_is_checked(make_vault):
    vault = make_vault({"a.md": "[[[Draft] Plan]] [[[Unsure]]]"})
    assert vault.problems() == [("a.md", 1, "missing-file", "[Draft] Plan")]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
def test_no_line_of_the_text_is_a_command_to_a_ci_runner(make_vault):
    shown = make_vault({" ::warning::a.md": "[[x]]", "::stop.md": "[[x]]"}).run("check").out
    assert [line for line in shown.splitlines() if line.lstrip().startswith("::")] == []
