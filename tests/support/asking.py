"""A small wiki to ask, and the workflow run in this process."""

from datetime import date, timedelta

from tests.support.knowledge_base import FILES
from wikiwright.kb.ask.workflow import answer_question

KB = "knowledge-base"
SECRET = "zanzibar"
"""A word that only gated files hold."""


def days_ago(days):
    return (date.today() - timedelta(days)).isoformat()


def page(title, body, confidence="medium", sources=(), tags="harbour"):
    raws = ", ".join(f"raw/notes/{stem}.md" for stem in sources)
    summaries = ", ".join(f"wiki/sources/{stem}-summary.md" for stem in sources)
    return (
        f"---\ntitle: {title}\ntags: [{tags}]\nupdated: 2026-02-01\nconfidence: {confidence}\n"
        f"sources: [{raws}]\nsource_summaries: [{summaries}]\n---\n\n# {title}\n\n{body}\n"
    )


def summary(body, age, demoted=False):
    flag = "has_demoted_or_debunk_claim: true\n" if demoted else ""
    return f"---\ncreated: {days_ago(age)}\n{flag}---\n\n**TLDR:** {body}\n"


def _listed(stem, age, badge=""):
    badges = f"[source-summary] [medium] {badge}[{days_ago(age)}] [harbour]"
    return f"- wiki/sources/{stem}-summary.md {badges} -- Notes from {SECRET}.\n"


WIKI = FILES | {
    f"{KB}/wiki/entities/lighthouse.md": page(
        "Lighthouse",
        "**TLDR:** A stone tower that guides boats past the reef.\n\n## Overview\n\n"
        "The lighthouse is 31 metres tall. Its lamp was built by [[lens-works]].\n\n"
        "| Season | Opens | Ticket |\n|---|---|---|\n| Summer | 9:00 | 6 euros |\n"
        "| Winter | 11:00 | 4 euros |\n\n## See Also\n\n- [[north-quay]] -- tall lighthouse views",
        "high",
        ("blog", "survey", "lost"),
    ),
    f"{KB}/wiki/concepts/tide-mill.md": page(
        "Tide mill", "**TLDR:** A mill that grinds grain with the ebb.", "low"
    ),
    f"{KB}/wiki/sources/survey-summary.md": summary(
        f"The lighthouse is 31 metres tall. The surveyor sailed from {SECRET}.", 3
    ),
    f"{KB}/wiki/sources/blog-summary.md": summary("The lighthouse is 45 metres tall.", 60, True),
    f"{KB}/wiki/sources/puffins-summary.md": summary("Puffins nest on the cliffs in May.", 2),
    f"{KB}/raw/notes/survey.md": f"The lighthouse keeper moved to {SECRET}.\n",
    f"{KB}/source_index.md": "# Sources\n\n## Sources by Date\n"
    + _listed("puffins", 2)
    + _listed("survey", 3)
    + _listed("blog", 60, "[demoted] "),
}


def ask(vault, question, sources=False, **options):
    return answer_question(vault.open(), question, lambda _: sources, **options)


def said(answer):
    return [quote.text for quote in answer.quotes]


def names(answer):
    return [page.name for page in answer.pages]
