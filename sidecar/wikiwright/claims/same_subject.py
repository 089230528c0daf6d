"""Whether two statements speak of the same subject."""

from wikiwright.claims.english.meanings import KINDS, MEASURED, PLAIN_TITLES
from wikiwright.claims.parsed import Parsed
from wikiwright.claims.topics import differ_in_sense, is_one_subject
from wikiwright.claims.words import terms, topic_terms

_PLAIN_HEADINGS = PLAIN_TITLES | terms(
    """key property feature description work limitation tldr early life career geography design
    size architecture usage statistic number quick infobox metadata relevance core mechanism
    economy climate demographics culture education transport structure construction legacy origin
    operation performance pricing requirement limit installation capability characteristic"""
)
_NOT_THE_SAME = terms("new north south east west upper lower mini micro little great greater vice")

Owner = tuple[str, ...]


def same_subject(a: Parsed, b: Parsed) -> bool:
    if not (a.qualities <= b.known and b.qualities <= a.known):
        return False
    is_fragment = any(parsed.verb < 0 and not parsed.is_field for parsed in (a, b))
    if is_fragment and not (related_pages(a, b) or len(a.terms & b.terms) > 2):
        return False
    if _has_own_label(a, b) or _has_own_label(b, a):
        return False
    if _is_result(a) or _is_result(b):
        is_one_table = a.subheadings[-1:] == b.subheadings[-1:] and related_pages(a, b)
        if not is_one_table and not is_one_subject(a.page, b.page):
            return False
    return same_owner(a, a.owner, b, b.owner)


def are_two_records(a: Parsed, b: Parsed) -> bool:
    """Each speaks of its own page's subject, and their identifiers show those to be namesakes."""
    first, second = a.statement.record, b.statement.record
    return first != second and first[:1] == second[:1] and not (a.owner or b.owner)


def _has_own_label(parsed: Parsed, other: Parsed) -> bool:
    """In *Pro plan: uploads are unlimited*, the label is part of the subject."""
    label = topic_terms(parsed.statement.label) - _PLAIN_HEADINGS
    return not parsed.is_field and not label <= other.known


def _is_result(parsed: Parsed) -> bool:
    """A cell under *Score* means nothing without the table that it is in."""
    return bool(parsed.statement.owner) and topic_terms(parsed.statement.label) <= MEASURED


def same_owner(a: Parsed, owner_a: Owner, b: Parsed, owner_b: Owner) -> bool:
    """An owner is a name's terms. None stands for whatever the page or paragraph is about."""
    owner_a, owner_b = owner_a or a.antecedent, owner_b or b.antecedent
    if differ_in_sense(a.page, b.page):
        return False
    if (_is_local(a) or _is_local(b)) and not related_pages(a, b):
        return False
    if owner_a and owner_b:
        return same_name(a, owner_a, b, owner_b)
    if owner_a or owner_b:
        return _stands_for(b, a, owner_a) if owner_a else _stands_for(a, b, owner_b)
    if not (_own_section(a) <= b.known and _own_section(b) <= a.known):
        return False
    if a.is_implicit or b.is_implicit:
        return is_one_subject(a.page, b.page) or _are_blank(a, b)
    return related_pages(a, b)


def _are_blank(a: Parsed, b: Parsed) -> bool:
    return a.page.is_blank and b.page.is_blank


def same_name(a: Parsed, owner_a: Owner, b: Parsed, owner_b: Owner) -> bool:
    only_a, only_b = set(owner_a) - set(owner_b), set(owner_b) - set(owner_a)
    if only_a and only_b:
        return is_one_subject(a.page, b.page) and {frozenset(owner_a), frozenset(owner_b)} <= {
            *a.page.names,
            *b.page.names,
        }
    extra, short = (only_a, b) if only_a else (only_b, a)
    if extra <= short.known | KINDS:
        return True
    # A surname stands for the whole name; Obsidian does not for Obsidian Sync.
    is_word = all(word.isalpha() for word in extra)
    return owner_a[-1] == owner_b[-1] and is_word and not extra & _NOT_THE_SAME


def related_pages(a: Parsed, b: Parsed) -> bool:
    """Whether *the server* on one page could be *the server* on the other."""
    if not a.page.names or not b.page.names or is_one_subject(a.page, b.page):
        return True
    if any(name <= b.terms for name in a.page.names):
        return True
    if any(name <= a.terms for name in b.page.names):
        return True
    numbers = [{term for term in r.page.terms if term.isdigit()} for r in (a, b)]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    generic = {term for r in (a, b) if _is_local(r) for term in r.owner}
    return bool((_names(a) | _names(b)) & a.page.terms & b.page.terms - generic)


def _names(parsed: Parsed) -> set[str]:
    return {token.term for token in parsed.tokens[parsed.body + 1 :] if token.kind == "name"}


def _is_local(parsed: Parsed) -> bool:
    """*The API* and *the MCP server* are those of whatever the page is about."""
    names = [token for token in parsed.subject if token.kind == "name"]
    is_definite = bool(names) and parsed.subject[0].low in ("the", "its", "this", "our")
    has_kind = is_definite and (parsed.subject[-1].term in KINDS or names[0].low in ("api", "cli"))
    return has_kind and all(parsed.written(name).isupper() for name in names)


def _stands_for(unnamed: Parsed, named: Parsed, owner: Owner) -> bool:
    if not _own_section(unnamed) <= named.known:
        return False
    if set(owner) <= {token.term for token in unnamed.subject}:
        return True
    if not unnamed.is_implicit and set(owner) <= unnamed.terms and not _is_local(named):
        return True
    if not unnamed.page.names:
        return unnamed.page.is_blank or not unnamed.is_implicit
    wanted, label = set(owner) - KINDS, topic_terms(unnamed.statement.label)
    if wanted & label and wanted - label and wanted - label <= unnamed.page.terms:
        return True  # "API: has 19 tools" on a page about Acme speaks of the Acme API.
    return any(
        (name - KINDS == wanted or (owner[-1] in name and wanted <= name)) and name <= named.known
        for name in unnamed.page.names
    )


def _own_section(parsed: Parsed) -> frozenset[str]:
    """What the nearest heading narrows the page's subject to."""
    heading = parsed.statement.headings[-1:]
    if not heading or heading[0] in parsed.statement.page:
        return frozenset()
    return topic_terms(heading[0]) - _PLAIN_HEADINGS - parsed.page.terms - parsed.terms
