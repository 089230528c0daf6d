"""The words that name a document or a part of one, and so are no subject. English only."""

from wikiwright.text.words import written_words

_PARTS = frozenset(
    written_words(
        """abstract introduction intro overview summary description preface foreword background
        contents methods methodology results discussion conclusion conclusions appendix
        chapter part section executive prologue epilogue agenda"""
    )
)
_DOCUMENTS = _PARTS | frozenset(
    written_words(
        """note notes memo minutes report draft untitled source article paper document doc file
        text clip clipping selection update correction erratum facts info history timeline
        leaflet brochure letter interview meeting log journal diary readme index record
        records archive account guide version revisited again finding findings programme
        transcript talk lecture tutorial
        walkthrough first second third new old other another one two a b"""
    )
)


def _words(title: str) -> list[str]:
    return [word.lower() for word in written_words(title) if not word[0].isdigit()]


def is_part_name(title: str) -> bool:
    """`Abstract`, `Chapter 2`."""
    words = _words(title)
    return bool(words) and _PARTS.issuperset(words)


def is_document_name(title: str) -> bool:
    """`Council minutes`, `Note 2`."""
    words = _words(title)
    return not words or words[-1] in _DOCUMENTS
