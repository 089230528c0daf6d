"""What was detected of a wiki's layout, and the question to ask where that is in doubt."""

from msgspec import Struct

from wikiwright.dialogue import Choice, Question
from wikiwright.vault.config import CONFIG_FILE
from wikiwright.vault.config_edit import with_knowledge_base
from wikiwright.vault.layout import Layout
from wikiwright.vault.paths import is_note, is_within
from wikiwright.vault.plan import Draft, Proposal
from wikiwright.vault.vault import Vault

LAYOUT = "layout"
_CHOICES = (
    Choice("wiki", f"A wiki. Remember it in {CONFIG_FILE}"),
    Choice("plain", f"Ordinary notes. Remember it in {CONFIG_FILE}"),
    Choice("wiki-once", "A wiki, this time"),
    Choice("plain-once", "Ordinary notes, this time"),
)


class LayoutReport(Struct, frozen=True):
    is_wiki: bool
    is_sure: bool
    lines: list[str]
    """What was detected and why, a line for each layer."""


def describe_layout(vault: Vault) -> LayoutReport:
    layout = vault.layout or vault.likely_layout
    if layout is None:
        return LayoutReport(False, True, ["No knowledge base: every note counts as a page."])

    def shown(*paths: str) -> str:
        found = [path for path in paths if (vault.root / path).exists()]
        return ", ".join(p if is_note(p) else f"{p or '.'}/" for p in found) or "none"

    pages = (p for p in vault.index.files if layout.is_content(p) and is_within(p, layout.wiki))
    inner = (path[len(layout.wiki) :].lstrip("/") for path in pages)
    listed = ", ".join(sorted({path.partition("/")[0] for path in inner if "/" in path}))
    where = layout.root + "/" if layout.root else "at the root of the vault"
    lines = [
        f"Knowledge base: {where}" if layout.is_sure else "Perhaps a knowledge base.",
        f"Because {layout.why}.",
        f"Pages: {shown(layout.wiki)}" + (f" ({listed})" if listed else ""),
        *([f"Translations: {shown(*layout.translations)}"] if layout.translations else []),
        f"Raw sources: {shown(layout.raw, *layout.more_raw)}",
        f"Source summaries: {shown(layout.sources, *layout.more_sources)}",
        f"Index: {shown(layout.index)}",
        f"Source index: {shown(layout.source_index)}",
        f"Log: {shown(layout.log)}",
        *([] if layout.is_sure else ["Say which with wikiwright kb layout."]),
    ]
    return LayoutReport(layout.is_sure, layout.is_sure, lines)


def layout_question(layout: Layout) -> Question:
    why = (
        f"It may be one, because {layout.why}. In a wiki, sources are not corrected unasked, and "
        "answers use them only with your permission."
    )
    return Question(LAYOUT, "Is this vault a wiki with a layer of sources?", why, choices=_CHOICES)


def plan_layout(vault: Vault, answer: str) -> Proposal[LayoutReport]:
    """An answer for this time holds for this `Vault`, and the others are saved by the plan."""
    likely, draft = vault.likely_layout, Draft(vault)
    if likely and answer not in (choice.value for choice in _CHOICES):
        return Proposal((layout_question(likely),))
    if likely:
        is_wiki = answer.startswith("wiki")
        vault.settle_layout(is_wiki=is_wiki)
        if not answer.endswith("-once"):
            text = draft.read(CONFIG_FILE) if draft.exists(CONFIG_FILE) else None
            settings: dict[str, str | bool] = {"wiki": "."} if is_wiki else {"enabled": False}
            draft.write(CONFIG_FILE, with_knowledge_base(text, settings))
    return Proposal(plan=draft.plan("Remember the layout"), report=describe_layout(vault))
