import pytest

from wikiwright.claims.statements import statements_in
from wikiwright.markdown.note import Note

NOTE = """\
---
title: Heron Bridge
updated: 2025-01-02
length: 310 m
---

# Heron Bridge

**TLDR:** It crosses the [[river-marl|Marl]]. It has seven arches.

```
It has nine arches.
```

| Field | Value |
|---|---|
| Opened | 1932 |

| Span | Width |
|---|---|
| North | 12 m |

> [!warning] Contradiction — arches
> It has eight arches.

## Contradictions

### [2025-01-02] arches
- **New claim:** It has ten arches.
"""


@pytest.mark.parametrize("text", [NOTE, "\ufeff" + NOTE.replace("\n", "\r\n")])
def test_reads_prose_cells_and_properties_with_their_places(text):
    found = statements_in(Note("bridge.md", text))
    assert [(s.line, s.text, text[s.start : s.end]) for s in found] == [
        (4, "length: 310 m", "length: 310 m"),
        (9, "It crosses the Marl.", "**TLDR:** It crosses the [[river-marl|Marl]]."),
        (9, "It has seven arches.", "It has seven arches."),
        (17, "Opened: 1932", "1932"),
        (21, "North — Width: 12 m", "12 m"),
    ]
    assert found[0].page == ("Heron Bridge", "bridge")
