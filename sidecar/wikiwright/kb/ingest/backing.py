"""Which of a page's sources stand behind a claim that a new source disputes."""

from wikiwright.errors import WikiwrightError
from wikiwright.kb.ingest.facts import content_terms
from wikiwright.kb.ingest.placing import Dispute
from wikiwright.markdown.frontmatter import body_start
from wikiwright.markdown.prose import plain_text
from wikiwright.vault.vault import Vault
from wikiwright.wiki.pages import require_layout


def backing(vault: Vault, dispute: Dispute, sources: list[str]) -> tuple[str, ...]:
    """Those with the very sentence, else those with its own words, else all of them.

    Naming too many would have resolve offer to demote sources that never made the claim.
    """
    texts = {source: _text_of(vault, source) for source in sources}
    own = content_terms(dispute.existing) - content_terms(dispute.new)
    own = frozenset(term for term in own if term[0].isdigit()) or own
    stating = [source for source, text in texts.items() if dispute.existing in text]
    stating = stating or [source for source, text in texts.items() if own <= content_terms(text)]
    return tuple(stating or sources)


def _text_of(vault: Vault, source: str) -> str:
    try:
        text = vault.read(require_layout(vault).outer(source))
    except WikiwrightError:
        return ""
    return plain_text(text[body_start(text) :])
