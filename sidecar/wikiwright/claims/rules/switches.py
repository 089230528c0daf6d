"""One table or property says yes where another says no."""

from wikiwright.claims.parsed import Parsed
from wikiwright.claims.rules.naming import describe
from wikiwright.claims.same_subject import same_subject
from wikiwright.claims.same_time import same_time
from wikiwright.claims.verdict import Verdict
from wikiwright.claims.words import topic_terms

_ANSWERS = {
    **dict.fromkeys(("yes", "true", "✓", "✔", "✅"), True),
    **dict.fromkeys(("no", "false", "✗", "✘", "❌"), False),
}


def judge_switches(a: Parsed, b: Parsed) -> Verdict | None:
    if not (a.is_field and b.is_field):
        return None
    written = [parsed.text.rpartition(": ")[2].strip(" .\ufe0f") for parsed in (a, b)]
    first, second = (_ANSWERS.get(answer.lower()) for answer in written)
    if first is None or second is None:
        return None
    is_one_label = topic_terms(a.statement.label) == topic_terms(b.statement.label)
    if not (is_one_label and same_subject(a, b) and same_time(a, b)):
        return None
    if first == second:
        return Verdict("agree", 0.9)
    about = describe(a, b, a.tokens[a.subject_span.stop : a.body])
    return Verdict("conflict", 0.75, "opposite", about, written[0], written[1])
