"""Scanning a vault for contradictions."""

from msgspec import Struct

from wikiwright.api.session import Session
from wikiwright.api.table import Needs, Operation
from wikiwright.kb.scan.report import ScanResult


class ScanParams(Struct, frozen=True, forbid_unknown_fields=True):
    models: bool = True
    """False leaves out the entailment and chat models, where this device has them set up."""


def kb_scan(session: Session, params: ScanParams) -> ScanResult:
    """Find statements on different pages that contradict each other, grouped by disputed fact.

    Writes nothing. Follow a candidate with kbCorrect, kbFlag or kbDismiss.
    """
    from wikiwright.kb.scan.workflow import scan_vault

    return scan_vault(session.vault, session.settings, session.progress, use_models=params.models)


OPERATIONS = (Operation("kbScan", kb_scan, needs=Needs()),)
