"""Exporting to Clew."""

import os
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct

from wikiwright.api.session import Session
from wikiwright.api.table import Needs, Operation
from wikiwright.clew import delivery
from wikiwright.clew.ids import topic_slug
from wikiwright.clew.picture import ClewPicture, draw
from wikiwright.clew.report import ClewReport
from wikiwright.clew.request import ClewRequest
from wikiwright.clew.validation import ClewValidation, validate_package
from wikiwright.clew.workflow import Export, export_vault
from wikiwright.device_config import CLEW_URL
from wikiwright.dialogue import Question
from wikiwright.errors import RefusedError, WikiwrightError


class ClewAuditParams(Struct, frozen=True, forbid_unknown_fields=True):
    request: ClewRequest = ClewRequest()
    picture: bool = False
    """Also return topics and edges to draw."""
    zone: str = ""
    """The title of the one zone to draw, with its neighbours."""


class ClewPreview(Struct, frozen=True):
    report: ClewReport
    digest: str | None
    """Names the package, for saving or sending it. None while errors or questions are open."""
    asked: list[Question]
    """Every question that applies, answered or not."""
    picture: ClewPicture | None
    zone_titles: list[str]
    file: str
    address: str
    """`file` and `address` are where the package goes unless the user says otherwise."""


class ClewDeliverParams(Struct, frozen=True, forbid_unknown_fields=True):
    request: ClewRequest
    digest: str
    """From `clewAudit`. A package that has changed since is refused."""
    to: str
    """A `.json` file, or Clew's address."""


class ClewSaveParams(ClewDeliverParams, frozen=True, forbid_unknown_fields=True):
    replace: bool = True
    """False refuses with `exists` where an earlier package has that name."""


class ClewDelivered(Struct, frozen=True):
    to: str
    graph_id: str = ""


class ClewValidateParams(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    """A file in the vault, or only a name for `text`."""
    text: str | None = None


def clew_audit(session: Session, params: ClewAuditParams) -> ClewPreview:
    """Audit the vault or a folder for export to Clew: state, counts, findings and questions."""
    from platformdirs import user_downloads_path

    export = export_vault(session.vault, params.request, session.progress)
    shape, name = export.shape, topic_slug(export.report.settings.title)[:60] or "graph"
    folder = user_downloads_path() if user_downloads_path().is_dir() else Path.home()
    return ClewPreview(
        export.report,
        _digest(export),
        export.asked,
        draw(shape, params.zone) if shape and params.picture else None,
        [zone.title for zone in shape.zones] if shape else [],
        str(folder / f"{name}.clew.json"),
        _configured_address(session),
    )


def clew_save(session: Session, params: ClewSaveParams) -> ClewDelivered:
    """Write the audited package to a `.json` file. It replaces nothing but an earlier package."""
    root = session.vault.root
    named = root / os.path.expanduser(params.to)
    if "\0" in params.to or not os.path.realpath(named).lower().endswith(".json"):
        raise RefusedError("bad-output", f"{params.to} does not end in .json. Name another file.")
    file = delivery.output_file(root, named, replaces_any=False)
    if file.exists() and not params.replace:
        raise RefusedError("exists", f"{file} holds an earlier package.")
    delivery.save_package(file, _previewed(session, params).data)
    return ClewDelivered(str(file))


def clew_send(session: Session, params: ClewDeliverParams) -> ClewDelivered:
    """Import the audited package into a running Clew, as a new graph."""
    from wikiwright.web import is_loopback

    url = delivery.import_address(params.to)
    if not is_loopback(str(url)) and url != delivery.import_address(_configured_address(session)):
        message = f"{params.to} is not on this computer. Make it Clew's address in the settings."
        raise RefusedError("bad-url", message)
    export = _previewed(session, params)
    graph_id = delivery.send_package(url, export.data, export.report.settings.title)
    return ClewDelivered(params.to, graph_id)


def clew_validate(session: Session, params: ClewValidateParams) -> ClewValidation:
    """Check a Clew package: its shape, its ids and references, and cycles of prerequisites."""
    if params.text is not None:
        return validate_package(params.text.encode("utf-8", "replace"), params.path)
    file = session.vault.locate(params.path)
    if not file.is_file():
        raise WikiwrightError("no-file", f"{params.path} is not in the vault. Check its name.")
    return validate_package(file.read_bytes(), params.path)


def _configured_address(session: Session) -> str:
    return str(CLEW_URL.value(session.settings) or delivery.DEFAULT_ADDRESS)


def _digest(export: Export) -> str | None:
    """Of all but the time of the export, which comes before the graph."""
    graph = export.data[export.data.find(b'"source_graph_id"') :]
    return blake2b(graph, digest_size=16).hexdigest() if export.data else None


def _previewed(session: Session, params: ClewDeliverParams) -> Export:
    session.vault.refresh()
    export = export_vault(session.vault, params.request, session.progress)
    if _digest(export) != params.digest:
        message = "The notes have changed since the preview, or are not saved. Preview it again."
        raise RefusedError("stale-preview", message)
    return export


OPERATIONS = (
    Operation("clewAudit", clew_audit, needs=Needs()),
    Operation("clewSave", clew_save, "write", needs=Needs(output="to")),
    Operation("clewSend", clew_send, "write", needs=Needs(address="to")),
    Operation("clewValidate", clew_validate, needs=Needs(shows=("path",))),
)
