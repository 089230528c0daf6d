"""Whether a sentence turns another around: by a negation, an opposite, or who does what to whom."""

from collections.abc import Iterator

from wikiwright.claims.english.grammar import COPULAS, PREPOSITIONS, listed
from wikiwright.claims.english.meanings import DENYING, MUTUAL, OPPOSITES, SERIES
from wikiwright.claims.tokens import Token
from wikiwright.claims.wording import Wording, root

_DENIALS = listed("nobody nothing nowhere nor non hardly rarely seldom instead rather")
_NEW_CLAUSE = listed(
    "; : — – -- ( ) but while whereas which who although though because so yet and"
)
_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis")


def reversal(claim: Wording, passage: Wording) -> str:
    """How the claim turns the passage around; empty if it does not."""
    if word := _denied(passage, claim):
        return f"it drops the “{word}”"
    if word := _denied(claim, passage):
        return f"it adds a “{word}”"
    for said, given in _counterparts(claim, passage):
        is_opposite = said.term != given.term
        is_swapped = _is_swapped(claim, said, passage, given)
        if is_swapped and not is_opposite:
            return f"it swaps the two sides of “{claim.written(said)}”"
        if is_opposite and not is_swapped and _has_not(claim, said) == _has_not(passage, given):
            return f"it says “{claim.written(said)}” for “{passage.written(given)}”"
    return ""


def _clauses(wording: Wording) -> Iterator[list[Token]]:
    clause: list[Token] = []
    end = 0
    for token in wording.tokens:
        if token.low in _NEW_CLAUSE or set(wording.text[end : token.start]) & {*".!?。"}:
            yield clause
            clause = []
        clause.append(token)
        end = token.end
    yield clause


def _clause_of(wording: Wording, token: Token) -> list[Token]:
    return next(clause for clause in _clauses(wording) if token in clause)


def _is_not(token: Token) -> bool:
    return token.kind == "not" or token.low in _DENIALS


def _has_not(wording: Wording, token: Token) -> bool:
    clause = _clause_of(wording, token)
    return any(map(_is_not, clause[: clause.index(token)]))


def _denied(denier: Wording, other: Wording) -> str:
    """The negation by which `denier` denies what `other` plainly states."""
    scopes = list(_scopes(denier))
    negated = {token for _, scope in scopes for token in scope}
    affirmed = {root(token.term) for token in denier.words if token not in negated}
    for negation, scope in scopes:
        denied = {root(token.term) for token in scope if token.term} - affirmed
        said, clauses = _roots(_clause_of(denier, negation)), list(_clauses(other))
        most = max(len(_roots(clause) & said) for clause in clauses)
        nearest = [t for clause in clauses if len(_roots(clause) & said) == most for t in clause]
        if denied & _roots(nearest) and not any(_denies(token, scope, denier) for token in nearest):
            return denier.written(negation)
    return ""


def _scopes(wording: Wording) -> Iterator[tuple[Token, list[Token]]]:
    """Each negation with what follows it, up to a comma. *Cars are not allowed* denies cars."""
    for clause in _clauses(wording):
        for place, token in enumerate(clause):
            if token.kind == "not" or token.low in ("nobody", "nothing", "nowhere"):
                rest = clause[place + 1 :]
                end = next((i for i, t in enumerate(rest) if t.low == "," and i), len(rest))
                has_words = any(t.term for t in rest[:end])
                yield token, rest[:end] if has_words else clause[:place]


def _denies(token: Token, scope: list[Token], denier: Wording) -> bool:
    """*Closed*, *banned* and *unsafe* say "not" in their own way."""
    if _is_not(token) or token.low in ("0", "zero"):
        return True
    is_own = bool(token.term) and root(token.term) not in denier.roots
    is_negative = token.term in DENYING or token.low.startswith("un") or token.low.endswith("less")
    return is_own and (is_negative or any(_are_opposite(token, each) for each in scope))


def _are_opposite(x: Token, y: Token) -> bool:
    short, long = sorted((x.low, y.low), key=len)
    is_prefixed = len(short) > 3 and long.endswith(short) and long[: -len(short)] in _PREFIXES
    return is_prefixed or y.term in OPPOSITES.get(x.term, ())


def _counterparts(claim: Wording, passage: Wording) -> Iterator[tuple[Token, Token]]:
    """Each plain word of the claim with its one twin in the passage, or else with its opposite."""
    for said in (token for token in claim.words if token.kind == "word"):
        twins = [token for token in passage.words if token.term == said.term]
        if len(twins) == 1 and said.term not in MUTUAL:
            yield said, twins[0]
        elif not twins:
            others = (token for token in passage.words if root(token.term) not in claim.roots)
            opposites = [token for token in others if _are_opposite(said, token)]
            for given in opposites if len(opposites) == 1 else ():
                shared = _roots(_clause_of(claim, said)) & _roots(_clause_of(passage, given))
                if len(shared) > (said.term in SERIES):
                    yield said, given


def _roots(tokens: list[Token]) -> set[str]:
    return {root(token.term) for token in tokens if token.term}


def _is_swapped(claim: Wording, said: Token, passage: Wording, given: Token) -> bool:
    before, link, after = _sides(claim, said)
    was_before, was_link, was_after = _sides(passage, given)
    is_one_form = link == was_link and link not in COPULAS | {"with", "and", "or", ","}
    return is_one_form and bool(before & was_after and after & was_before)


def _sides(wording: Wording, word: Token) -> tuple[set[str], str, set[str]]:
    """Who acts, the small word after the verb, and who is acted on. A passive is turned back."""
    clause = _clause_of(wording, word)
    earlier, later = wording.tokens[: wording.tokens.index(word)], clause[clause.index(word) + 1 :]
    own = clause[: clause.index(word)]
    before, after = _roots(own) or _roots(earlier), _roots(later)
    before, after = before - after, after - before
    lows = [token.low for token in later]
    is_passive = not word.low.endswith(("s", "ing")) and any(t.low in COPULAS for t in own[-3:])
    if lows[:1] == ["by"] or (is_passive and "by" in lows):
        return after, "", before
    link = lows[0] if lows and lows[0] in PREPOSITIONS | COPULAS | {"and", "or", ","} else ""
    is_noun = bool(own) and own[-1].low.endswith("'s")
    return before, "," if is_noun else link, after
