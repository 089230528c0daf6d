"""Trying the configured chat model."""

from msgspec import Struct

from wikiwright.api.session import Session
from wikiwright.api.table import NoParams, Operation
from wikiwright.models.chat import chat_model


class ModelStatus(Struct, frozen=True):
    model: str | None
    """The model that answered; null if none is configured."""


def try_model(session: Session, params: NoParams) -> ModelStatus:
    """Send the configured chat model a greeting, and no text from the vault. Fails as it fails."""
    model = chat_model(session.settings)
    if model:
        model.reply("Answer in one word.", "Say hello.", progress=session.progress, max_tokens=1024)
    return ModelStatus(model.name if model else None)


OPERATIONS = (Operation("tryModel", try_model),)
