"""An answer as Markdown. Whatever came from a note, a model or the question stays text."""

from wikiwright.kb.ask.answer import Quote, ShownDispute, SourceFinding, WikiAnswer
from wikiwright.markdown.lists import bullets
from wikiwright.markdown.literal import quoted
from wikiwright.markdown.showing import block_quote

_DISPUTES = {
    "open": "Open contradiction",
    "standing": "Standing dispute",
    "unflagged": "The pages disagree",
}


def cited(quote: Quote) -> str:
    """On one line."""
    said = quoted(quote.wording) if quote.wording else f'"{quoted(quote.text)}"'
    return f"{said} [[{quote.name}]] ({quote.date})"


def quote_text(quote: Quote) -> str:
    """A passage below its citation, or a model's sentence above the quote that it rests on."""
    if quote.wording:
        return f"- {cited(quote)}\n  > {quoted(quote.text)}"
    place = " › ".join([f"[[{quote.name}]]", *map(quoted, quote.headings)])
    keys = "".join(f' "{quoted(sentence)}"' for sentence in quote.key_sentences)
    lead = f", which says below:{keys}" if keys else ""
    return f"{place} ({quote.date}){lead}\n{block_quote(quote.markdown or quoted(quote.text))}"


def render(answer: WikiAnswer) -> str:
    blocks = [f"## Answer: {quoted(answer.question)}", quoted(answer.message)]
    if answer.topics:
        is_broad = answer.status == "too-broad"
        blocks.append("Try one of these subtopics:" if is_broad else "The index has these topics:")
        blocks.append(bullets([quoted(topic) for topic in answer.topics]))
    blocks += map(quote_text, answer.quotes)
    blocks += map(dispute_text, answer.disputes)
    blocks += map(quoted, answer.notices)
    if answer.gate.granted:
        findings = [_finding(finding) for finding in answer.findings]
        blocks += ["### Source corroboration", bullets(findings) or "No source summary was used."]
    if answer.pages or answer.findings:
        blocks += ["### Sources Consulted", _consulted(answer)]
    if answer.gaps or answer.status == "answered":
        blocks.append("### Gaps\n" + bullets([quoted(gap) for gap in answer.gaps] or ["(none)"]))
    return "\n\n".join(filter(None, blocks)) + "\n"


def dispute_text(dispute: ShownDispute) -> str:
    views = [f"{cited(view.quote)} (confidence: {view.confidence})" for view in dispute.views]
    return f"**{_DISPUTES[dispute.kind]}:** {quoted(dispute.about)}\n{bullets(views)}"


def _consulted(answer: WikiAnswer) -> str:
    pages = [
        f"[[{page.name}]] (confidence: {page.confidence or 'not stated'}) -- "
        + quoted(page.contribution)
        for page in answer.pages
    ]
    text = "**Pages:**\n" + bullets(pages or ["(none)"])
    if answer.gate.granted:
        summaries = [f"{_source(f)} -- {_contribution(f)}" for f in answer.findings]
        text += "\n\n**Source summaries:**\n" + bullets(summaries or ["(none)"])
    return text


def _source(finding: SourceFinding) -> str:
    return quoted(finding.quote.name) + (" [demoted]" if finding.demoted else "")


def _contribution(finding: SourceFinding) -> str:
    if finding.claim is None:
        return "added detail" if finding.relation == "adds" else f"dated {finding.quote.date}"
    verb = "challenged" if finding.relation == "challenges" else "validated"
    return f"{verb} a claim of [[{finding.claim.name}]]"


def _finding(finding: SourceFinding) -> str:
    source, said = f"{_source(finding)} ({finding.quote.date})", f'"{quoted(finding.quote.text)}"'
    if finding.claim is None:
        return f"{source}{' adds' if finding.relation == 'adds' else ''}: {said}"
    if finding.relation == "validates":
        return f"{source} validates [[{finding.claim.name}]]: {said}"
    claim = f'[[{finding.claim.name}]] says "{quoted(finding.claim.text)}"'
    return f"**Contradiction:** {source} disagrees with the wiki. It says {said} but {claim}"
