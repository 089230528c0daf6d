"""The judges in turn: the rules, then each model that is set up, on what is still undecided."""

from collections.abc import Callable, Mapping, Sequence

from wikiwright.claims.by_chat import judge_by_chat
from wikiwright.claims.by_entailment import judge_by_entailment
from wikiwright.claims.conflicts import Conflict, best_first, judge_pairs
from wikiwright.claims.pairing import Pair, Pairing
from wikiwright.claims.second_look import worth_a_second_look
from wikiwright.claims.statements import Statement
from wikiwright.claims.verdict import Verdict
from wikiwright.errors import RefusedError, WikiwrightError
from wikiwright.models.chat import chat_model
from wikiwright.models.entailment import entailment_model
from wikiwright.progress import Progress

ENTAILMENT_PAIRS = 300
CHAT_PAIRS = 100
_CHAT_BATCH = 10


class Judges:
    """With no settings, the rules judge alone. A model that fails costs only its own verdicts."""

    def __init__(self, progress: Progress, settings: Mapping[str, object] | None) -> None:
        self._progress, self._settings = progress, settings
        self.names = ["rules"]
        self.notices: list[str] = []

    def conflicts(self, statements: Sequence[Statement]) -> list[Conflict]:
        self._pairing = Pairing(statements)
        self._decided = judge_pairs(self._pairing, range(len(statements)), self._progress)
        self._left: list[Pair] | None = None
        if self._settings is not None:
            self._consult(self._ask_entailment_model)
            self._consult(self._ask_chat_model)
        return best_first(
            [
                Conflict(statements[x], statements[y], verdict)
                for (x, y), verdict in self._decided.items()
                if verdict.relation == "conflict"
            ]
        )

    def _consult(self, ask: Callable[[], None]) -> None:
        try:
            ask()
        except RefusedError:
            raise
        except WikiwrightError as error:
            self.notices.append(f"{error.message} The scan went on without it.")

    def _undecided(self, judge: str, limit: int) -> list[Pair]:
        if self._left is None:
            self._left = worth_a_second_look(self._pairing, self._decided, ENTAILMENT_PAIRS + 1)
        left = [pair for pair in self._left if pair not in self._decided]
        if len(left) > limit:
            self.notices.append(f"{judge} judged only the {limit:,} most alike pairs.")
        return left[:limit]

    def _record(self, pair: Pair, verdict: Verdict | None) -> None:
        if verdict:
            self._decided[pair] = verdict

    def _ask_entailment_model(self) -> None:
        if not (model := entailment_model(self._settings)):
            return
        self.names.append(model.name)
        pairs = self._undecided(model.name, ENTAILMENT_PAIRS)
        for count, pair in enumerate(pairs):
            self._progress.report("Asking the entailment model", count, len(pairs))
            self._record(pair, judge_by_entailment(model, *map(self._pairing.parsed, pair)))

    def _ask_chat_model(self) -> None:
        if not (model := chat_model(self._settings)):
            return
        pairs = self._undecided(model.name, CHAT_PAIRS)
        for start in range(0, len(pairs), _CHAT_BATCH):
            self._progress.report(f"Asking {model.name}", start, len(pairs))
            batch = pairs[start : start + _CHAT_BATCH]
            parsed = [(self._pairing.parsed(x), self._pairing.parsed(y)) for x, y in batch]
            for place, verdict in judge_by_chat(model, parsed, self._progress).items():
                self._record(batch[place], verdict)
        self.names.append(model.name)
