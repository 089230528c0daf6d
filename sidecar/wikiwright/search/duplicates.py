"""Pairs of pages that may have one subject, by their names, their words and their sources.

What a word is worth comes from the vault itself, so it holds in any language.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import combinations

from msgspec import Struct

from wikiwright.markdown.prose import plain_text
from wikiwright.text.names import slug_key
from wikiwright.text.words import (
    content_terms_in_order,
    detect_language,
    terms_of,
    with_words_apart,
)
from wikiwright.vault.paths import folder_of, stem_of
from wikiwright.wiki.page import Page
from wikiwright.wiki.wiki import Wiki, spread

_LEADING_TERMS = 12
_COMMON = 30
"""A term that leads more pages than this pairs none of them, which keeps the work linear."""
_MOST_NAMESAKES = 4
"""A name such as "Overview", or a template's passage, is on more pages, and tells no subject."""
_FEW_TERMS = 15
"""A page with fewer terms of its own, a template's aside, is a stub and shows little."""
_UNLIKE = 0.45
_LEAST_WORDING = 0.1
"""Two pages whose wording is less alike are not listed, whatever their names."""
_EVEN_ODDS = 6
_LOWEST = 0.05
_WORTH_A_WARNING = 0.3
_ASIDE = re.compile(r"\([^()]*\)")
_DIGITS = re.compile(r"\d+")
_COMPARES = re.compile(r"\b(?:vs|versus)\b", re.IGNORECASE)


_Name = frozenset[str]


class DuplicatePair(Struct, frozen=True):
    a: str
    b: str
    """The longer page, which the other would be merged into."""
    score: float
    """From 0 to 1. It ranks, and is no probability."""
    sure: bool
    why: str

    def __str__(self) -> str:
        return f"{self.a} and {self.b} may be one page. {self.why}"


def find_duplicates(
    wiki: Wiki, pages: Iterable[Page] | None = None, only: Collection[str] = ()
) -> list[DuplicatePair]:
    """Best first, among the wiki's pages. With `only`, one page of each pair is among those."""
    by_language = defaultdict[str, list[_Profile]](list)
    for page in wiki.readable(wiki.pages) if pages is None else pages:
        by_language[wiki.layout.wiki_of(page.path)].append(_Profile(wiki, page))
    pairs = (pair for profiles in by_language.values() for pair in _Pages(profiles).pairs(only))
    return sorted(pairs, key=lambda pair: (not pair.sure, -pair.score, pair.a, pair.b))


def doubles_of(wiki: Wiki, new: Page) -> list[DuplicatePair]:
    """The pages that may have a new page's subject. It reads only those with a like name."""
    wanted = set(terms_of(with_words_apart(new.title)))
    names = {path: wanted.intersection(terms_of(stem_of(path))) for path in wiki.pages}
    held = Counter(term for terms in names.values() for term in terms)
    named = [path for path, terms in names.items() if terms]
    nearest = heapq.nlargest(_COMMON // 2, named, key=lambda p: sum(1 / held[t] for t in names[p]))
    # The others show which words are common.
    paths = sorted({*nearest, *spread(wiki.pages)} - {new.path})
    pairs = find_duplicates(wiki, [new, *wiki.readable(paths)], only=[new.path])
    return [pair for pair in pairs if pair.sure or pair.score >= _WORTH_A_WARNING]


class _Profile:
    def __init__(self, wiki: Wiki, page: Page) -> None:
        self.wiki, self.page = wiki, page
        self.passages = [page.text[p.start : p.end] for p in page.passages]
        self.language = detect_language("\n".join(self.passages))
        self.counts = Counter[str]()
        self.title = self._terms(with_words_apart(page.title))
        self.names = self._forms(page.names)
        self.own_names = self._forms((page.title, page.file_name))
        self.short_names = self._forms((_ASIDE.sub("", page.title),))
        self.weights: dict[str, float] = {}
        self.is_stub = False

    def _terms(self, text: str) -> list[str]:
        return content_terms_in_order(text, self.language)

    def count_terms(self, repeats: Counter[str]) -> None:
        own = (text for text in self.passages if repeats[text] <= _MOST_NAMESAKES)
        self.counts.update(self._terms(plain_text("\n".join(own))))

    def _forms(self, names: Iterable[str]) -> set[_Name]:
        forms = {form for name in names for form in (name, with_words_apart(name))}
        return {frozenset(self._terms(form)) for form in forms} - {frozenset()}

    @cached_property
    def sources(self) -> set[str]:
        return set(self.wiki.raw_sources(self.page))

    @cached_property
    def linked(self) -> dict[str, float]:
        """The pages that it links to. A list, often made blindly, counts half as much as prose."""
        spans = [(p.start, p.end) for p in self.page.passages if p.kind == "paragraph"]
        found = dict[str, float]()
        for link in self.page.links:
            if to := self.wiki.vault.index.lookup.find(link.path, self.page.path):
                is_prose = any(start <= link.start < end for start, end in spans)
                found[to.path] = 1 if is_prose else found.get(to.path, 0.5)
        return found

    @cached_property
    def compares(self) -> bool:
        is_typed = self.page.word("type") in ("comparison", "synthesis")
        return is_typed or bool(_COMPARES.search(self.page.title))


class _Pages:
    def __init__(self, profiles: list[_Profile]) -> None:
        self._profiles = profiles
        repeats = Counter(text for profile in profiles for text in set(profile.passages))
        for profile in profiles:
            profile.count_terms(repeats)
        held = Counter(term for p in profiles for term in set(p.counts).union(*p.names))
        rarity = {term: math.log((len(profiles) + 8) / count) for term, count in held.items()}
        # A word that ends many titles, as "algorithm" may, names a kind and not a subject.
        endings = Counter(title[-1] for title in {tuple(p.title) for p in profiles} if title[1:])
        self._worth = {t: rare / math.sqrt(max(endings[t] - 1, 1)) for t, rare in rarity.items()}
        self._kinds = {term for term, count in endings.items() if count > 2}
        bearers = Counter(name for profile in profiles for name in profile.names)
        for profile in profiles:
            profile.names = {name for name in profile.names if bearers[name] <= _MOST_NAMESAKES}
            weights = {t: (1 + math.log(n)) * rarity[t] for t, n in profile.counts.items()}
            own = sum(held[term] <= max(len(profiles) / 10, _COMMON) for term in weights)
            profile.is_stub, length = own < _FEW_TERMS, math.hypot(*weights.values())
            profile.weights = {term: weight / length for term, weight in weights.items()}

    def pairs(self, only: Collection[str]) -> Iterable[DuplicatePair]:
        led, named = defaultdict[str, list[int]](list), defaultdict[object, list[int]](list)
        for number, profile in enumerate(self._profiles):
            leading = heapq.nlargest(
                _LEADING_TERMS, profile.weights, key=profile.weights.__getitem__
            )
            for term in {*leading, *profile.title}:
                led[term].append(number)
            for name in profile.names:
                named[name].append(number)
        groups = (group for group in (*led.values(), *named.values()) if len(group) <= _COMMON)
        shared = Counter(pair for group in groups for pair in combinations(group, 2))
        for (x, y), count in shared.items():
            a, b = sorted((self._profiles[x], self._profiles[y]), key=lambda p: len(p.page.text))
            is_asked = not only or a.page.path in only or b.page.path in only
            is_near = count > 2 or any(m <= n or n <= m for m in a.names for n in b.names)
            if is_asked and is_near and (pair := self._judged(a, b)):
                yield pair

    def _likeness(self, some: set[_Name], others: set[_Name]) -> float:
        def worth(terms: _Name) -> float:
            return math.fsum(self._worth[term] for term in terms)

        return max((worth(m & n) / worth(m | n) for m in some for n in others), default=0)

    def _have_one_name(self, a: _Profile, b: _Profile) -> bool:
        """But for closing words of kind, or an aside in one: two asides tell namesakes apart."""
        return any(
            m <= n and n - m <= self._kinds.difference(y.title[:1]) and m - self._kinds
            for x, y in ((a, b), (b, a))
            for some, others in (
                (x.own_names, y.own_names | y.short_names),
                (x.short_names, y.own_names),
            )
            for m in some
            for n in others
        )

    def _judged(self, a: _Profile, b: _Profile) -> DuplicatePair | None:
        name = self._likeness(a.names, b.names)
        common = a.weights.keys() & b.weights.keys()
        text = math.fsum(a.weights[term] * b.weights[term] for term in common)
        has_text = not (a.is_stub or b.is_stub)
        is_unlike = text < _LEAST_WORDING or name + text < _UNLIKE
        if is_unlike or _are_versions(a, b) or (has_text and a.language != b.language):
            return None
        is_copy = has_text and text > 0.95 and name > 0.6
        is_named_alike = name > 0.5 and self._have_one_name(a, b)
        have_one_origin = bool(a.sources) and a.sources == b.sources
        is_one_folder = folder_of(a.page.path) == folder_of(b.page.path)
        doubts = (
            # Written side by side from the same sources, they were told apart on purpose.
            0.8 * (have_one_origin and is_one_folder and not is_named_alike),
            # Words before a name narrow it to a kind of the thing, or a part.
            1.5 * (name < 1 and a.title[:1] != b.title[:1]),
            # One is named by the other's alias, which may be a subject that it only covers.
            self._likeness(a.own_names, b.own_names) < name - 0.2,
            1.5 * (_DIGITS.findall(a.page.path) != _DIGITS.findall(b.page.path)),
            # Whoever linked the two knew them as two.
            2 * int(a.linked.get(b.page.path, 0) + b.linked.get(a.page.path, 0)),
            1.5 * (a.compares and b.compares) + 4 * (a.compares != b.compares),
            0.5 * (not has_text and a.sources.isdisjoint(b.sources)),
        )
        doubt = 0 if is_copy else sum(doubts)
        is_same_name = is_named_alike and _have_same_name(a.page, b.page)
        is_sure = is_copy or (is_same_name and not doubt and text >= 0.25)
        odds = 4 * name + 6.5 * (text if has_text else min(text, 0.5)) + is_named_alike - doubt
        score = round(1 / (1 + math.exp(_EVEN_ODDS - odds)), 3)
        pair = DuplicatePair(a.page.path, b.page.path, score, bool(is_sure), _why(a, b, name, text))
        return pair if score >= _LOWEST else None


def _have_same_name(a: Page, b: Page) -> bool:
    """`Kiln`, `kiln` and `Kiln (oven)` are one name. `Kiln (oven)` and `Kiln (band)` are two."""
    whole = [{slug_key(page.title), slug_key(page.file_name)} for page in (a, b)]
    short = [slug_key(_ASIDE.sub("", page.title)) for page in (a, b)]
    return bool(whole[0] & whole[1]) or short[0] in whole[1] or short[1] in whole[0]


def _are_versions(a: _Profile, b: _Profile) -> bool:
    """Each has a number in its title that the other lacks, as two years or two releases do."""
    ours, theirs = (set(_DIGITS.findall(profile.page.title)) for profile in (a, b))
    return bool(ours - theirs and theirs - ours)


def _why(a: _Profile, b: _Profile, name: float, text: float) -> str:
    reasons = [f"their wording is {text:.0%} alike"]
    if name >= 0.3:
        titles = " and ".join(dict.fromkeys(f'"{p.page.title}"' for p in (a, b)))
        kind = "the same" if _have_same_name(a.page, b.page) else "alike"
        reasons.insert(0, f"their names are {kind} ({titles})")
    if shared := len(a.sources & b.sources):
        reasons.append(f"they share {shared} of {len(a.sources | b.sources)} sources")
    return "T" + "; ".join(reasons)[1:] + "."
