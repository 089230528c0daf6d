"""Writes a source's words on a page, where they must show as they are and do nothing."""

import re

from wikiwright.markdown.literal import one_line

_ACTIVE = re.compile(
    r"""[\\`*\[\]] | (?<![^\W_])_ | _(?![^\W_]) | <(?=[A-Za-z/!%?]) | (?<!\S)[#^](?=\S)
      | (?<=%)% | (?<=:): | (?<==)= | (?<=~)~ | \$(?=[^\s\d]) | &(?=\#?\w+;)
      | ^[-+>#=|~] | (?<=^\d)[.)](?=\s) | (?<=^\d\d)[.)](?=\s)""",
    re.VERBOSE,
)


def quoted(text: str) -> str:
    """Plain text as one line of Markdown: no link, image, tag, comment, field or block."""
    return _ACTIVE.sub(r"\\\g<0>", one_line(text))
