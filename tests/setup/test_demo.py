from tests.support.vaults import REPOSITORY, run

DEMO = REPOSITORY / "examples/demo"


def test_the_demo_has_three_contradictions_and_every_kind_of_broken_link():
    assert len(run("contradictions", "--vault", DEMO, "--json").json["contradictions"]) == 3
    codes = {p["code"] for p in run("check", "--vault", DEMO, "--json").json["problems"]}
    broken = {"missing-file", "missing-heading", "missing-block", "not-a-link", "ambiguous-link"}
    assert codes - {"kb-stale"} == {*broken, "kb-differs-from-source"}
