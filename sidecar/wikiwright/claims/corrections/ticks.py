"""Which statements are one fact: those that a correction starts from, and their copies."""

from collections.abc import Sequence
from typing import NamedTuple

from wikiwright.claims.corrections.change import words_of
from wikiwright.claims.corrections.finder import Occurrence, why_no_claim
from wikiwright.claims.corrections.subject import Subject, opening_name, subject_of
from wikiwright.markdown.prose import plain_text
from wikiwright.text.words import WORD, is_stop_word, word_key
from wikiwright.vault.vault import Vault
from wikiwright.wiki.ledger import Correction


class Wording(NamedTuple):
    """Equal for a statement and its copies. Other figures count, since 2019 is not 2020."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    under: str
    """Its column and, unless it names the subject itself, the headings below the subject's."""


def wording_of(statement: Occurrence, subject: Subject) -> Wording | None:
    """None where neither the statement, a heading nor the page has the subject's name."""
    near, names = statement.near, statement.note.names
    under: list[str] | None = [] if any(map(subject.is_called, names)) else None
    for heading in near.headings:
        if subject.is_called(heading):
            under = []
        elif under is not None and heading not in names:
            under.append(heading)
    if subject.is_in(f"{near.column} {statement.sentence}"):
        under = []
    place = " > ".join(filter(None, [*(under or ()), near.column]))
    return None if under is None else Wording(words_of(near.left), words_of(near.right), place)


def starting_statements(
    vault: Vault, subject: Subject | None, found: list[Occurrence], reworded: Sequence[Occurrence]
) -> list[Occurrence] | None:
    """Where the user pointed at none. None if they may be several facts, and the user must say."""
    fitting = [s for s in found if not s.why and not why_another_fact(vault, subject, s)]
    named = [s for s in fitting if subject and s.change.context and _follows(subject, s)]
    if named or reworded:
        return [*named, *reworded]
    return fitting if len({_fact(vault, subject, s) for s in fitting}) <= 1 else None


def with_doubts(
    vault: Vault, subject: Subject | None, found: list[Occurrence], starts: list[Occurrence]
) -> list[Occurrence]:
    """Gives each statement that is neither a start nor a copy of one the reason why not."""
    facts = {_fact(vault, subject, s) for s in starts}

    def why(s: Occurrence) -> str:
        name, wording = fact = _fact(vault, subject, s)
        if s.why or fact in facts:
            return s.why
        if any(wording[:2] == other[:2] for _, other in facts):
            return f"it has the same words, but stands under {wording.under or name}"
        return why_another_fact(vault, subject, s) or "it may give this value for something else"

    chosen = {(s.note.text, s.id) for s in starts}
    return [s._replace(why="" if (s.note.text, s.id) in chosen else why(s)) for s in found]


def why_another_fact(vault: Vault, subject: Subject | None, statement: Occurrence) -> str:
    """Empty where the old wording is asserted under the subject's name, with no name nearer."""
    near, own = statement.near, statement.change.before + statement.change.after
    if not statement.has_same_words:
        return "it has other words around the value"
    if subject is None:
        return why_no_claim(statement)
    words = subject.words_after(f"{near.left} {near.column}")
    if words is None and not subject.is_in(statement.change.old):
        if not any(map(subject.is_in, (*statement.note.names, *near.headings))):
            return f"it may not be about {subject.name}"
        openings = (near.left, near.earlier, *near.headings[-1:])
        names = [opening_name(vault, text).title() for text in openings]
        # A sentence opens with a capital anyway, so its first word is a name only if a page has it.
        words = WORD.findall(f"{near.left} {near.column}")[0 if near.column else 1 :]
        following = WORD.findall(near.right)[len(statement.change.after) :]
        words += following[1:2] if following[:1] == ["of"] else []
        words = [word for word in (*names, *words) if word and not subject.is_in(word)]
    elif words and words[0] == "s" and words[2:]:
        return f"it may be about {subject.name}'s {words[1]}"
    own += words_of(subject.name)
    others = [w for w in words or () if w[0].isupper() and word_key(w) not in own]
    return f"another name, “{others[0]}”, stands nearer" if others else why_no_claim(statement)


def _follows(subject: Subject, statement: Occurrence) -> bool:
    """Whether the old wording comes right after the subject: `Kestrel has`, `It is a`."""
    left, own = f"{statement.near.left} {statement.near.column}", statement.change.before
    words = subject.words_after(left)
    between = [
        w for w in (WORD.findall(left) if words is None else words) if word_key(w) not in own
    ]
    if words is None:
        return not statement.near.earlier and all(map(is_stop_word, between))
    return len(between) == 1 or all(map(is_stop_word, between))


def _fact(vault: Vault, subject: Subject | None, statement: Occurrence) -> tuple[str, Wording]:
    """What a statement is about, and its wording."""
    if not subject or not wording_of(statement, subject):
        subject = Subject(vault, subject_of(vault, statement.note, statement.near))
    wording = wording_of(statement, subject)
    return subject.name, wording or Wording((statement.id,), (), "")


def ledger_lines(
    vault: Vault, asked: Correction, about: str, done: list[Occurrence], rest: list[Occurrence]
) -> list[Correction]:
    """The user's words where they name a fact and its subject, and else each whole statement."""
    subject, lines = Subject(vault, about) if about else None, []
    fitting = [r.sentence for r in rest if not why_another_fact(vault, subject, r)]
    facts = [(_fact(vault, subject, r), r.sentence) for r in rest]
    for s in done:
        if asked.about and s.change.context and not why_another_fact(vault, subject, s):
            lines.append(asked._replace(kept=tuple(dict.fromkeys(fitting))))
        else:
            name, wording = _fact(vault, subject, s)
            kept = (sentence for fact, sentence in facts if fact == (name, wording))
            new = s.near.left + plain_text(s.splice.text) + s.near.right
            old = s.near.left + plain_text(s.value) + s.near.right
            lines.append(
                Correction(old, new, name, "", tuple(dict.fromkeys(kept)), True, wording.under)
            )
    return list(dict.fromkeys(lines))
