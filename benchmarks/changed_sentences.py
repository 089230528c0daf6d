"""Changes one number, date, name or polarity in a sentence, with no knowledge of the judge."""

import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from wikiwright.markdown.prose import sentence_spans

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b(?![,.]\d|[-–])")
_NUMBER = re.compile(r"(?<![\w.,$-])(?!(?:1[5-9]|20)\d\d\b)\d+(?=[ %]|,\d{3})")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*\b")
_AUXILIARY = re.compile(r"\b(is|are|was|were|can|does|did)\b( not\b)?")
_NAMES = ("Norland", "Westmark", "Calder", "Ostrava", "Brenner", "Tavistock")
_MAX_WORDS = 30


class Changed(NamedTuple):
    kind: str
    title: str
    original: str
    changed: str


def changed_sentences(file: Path) -> Iterator[Changed]:
    """From the passages of a question set: each sentence once for each change that fits it."""
    chance = random.Random(8)
    changes: dict[str, tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = {
        "number": (
            _NUMBER,
            lambda n: str(int(n[0]) * chance.choice((2, 3)) + chance.randint(1, 3)),
        ),
        "date": (_YEAR, lambda year: str(int(year[0]) + chance.choice((-12, -7, -3, 2, 5)))),
        "name": (_NAME, lambda _: chance.choice(_NAMES)),
        "polarity": (_AUXILIARY, lambda verb: verb[1] if verb[2] else f"{verb[1]} not"),
    }
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        passage = row["passage"]
        for start, end in sentence_spans(passage, 0, len(passage)):
            sentence = passage[start:end]
            for kind, (pattern, change) in changes.items():
                if sentence.count(" ") < _MAX_WORDS and (found := list(pattern.finditer(sentence))):
                    place = chance.choice(found)
                    changed = sentence[: place.start()] + change(place) + sentence[place.end() :]
                    yield Changed(kind, row["title"], sentence, changed)
