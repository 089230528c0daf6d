"""Scanning a vault for contradictions."""

from typing import Annotated

from msgspec import Meta, Struct

from wikiwright.api.session import Session
from wikiwright.api.table import Needs, Operation, Reply
from wikiwright.kb.scan.report import ScanResult


class ScanParams(Struct, frozen=True, forbid_unknown_fields=True):
    pages: tuple[str, ...] = ()
    """Paths or names. With any, one side of each pair is on one of them."""
    leads: Annotated[int, Meta(ge=0)] = 0
    """How many pairs that may disagree to add, best first. Read both sides to judge one."""
    models: bool = True
    """False ranks the leads without the verdicts that the chat model gave in review."""


def kb_scan(session: Session, params: ScanParams) -> ScanResult:
    """Find statements on different pages that contradict each other, grouped by disputed fact.

    Writes nothing. Follow a candidate with kbCorrect, kbFlag or kbDismiss.
    """
    from wikiwright.kb.scan.workflow import scan_vault

    return scan_vault(
        session.vault, params.pages, params.leads, session.progress, heeds_model=params.models
    )


OPERATIONS = (Operation("kbScan", kb_scan, needs=Needs(), reply=Reply(paged="candidates")),)
