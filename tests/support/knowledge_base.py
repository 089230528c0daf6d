"""A small knowledge base with one open contradiction, to vary in tests."""

OLD = "raw/articles/2026-01-10-ferry-leaflet.md"
NEW = "raw/notes/2026-03-02-harbour-office.md"
PAGE = "knowledge-base/wiki/entities/island-ferry.md"
OLD_SUMMARY = "knowledge-base/wiki/sources/2026-01-10-ferry-leaflet-summary.md"
NEW_SUMMARY = "knowledge-base/wiki/sources/2026-03-02-harbour-office-summary.md"
SOURCE_INDEX = "knowledge-base/source_index.md"
LOG = "knowledge-base/log.md"

ENTRY = f"""\
### [2026-03-02] Length of the crossing
- **Status:** open
- **Summary:** The leaflet and the harbour office disagree on the crossing time.
- **Existing claim:** The crossing takes 40 minutes -- sources: `{OLD}`
- **New claim:** The crossing takes 55 minutes -- source: `{NEW}`
"""

PAGE_TEXT = f"""\
---
title: "Island ferry"
type: entity
tags: [travel, boats]  # keep these two
created: 2026-01-10
updated: 2026-03-02
confidence: medium
sources:
  - {OLD}
source_summaries:
  - wiki/sources/2026-01-10-ferry-leaflet-summary.md
has_contradiction: true
---

# Island ferry

**TLDR:** The only regular boat to the island.

## Overview

The ferry leaves from the north quay. The crossing takes 40 minutes. Bicycles go free.

## Contradictions

{ENTRY}
## See Also

- [[north-quay]] -- where it leaves from
"""


def _summary(title, raw):
    return f"""\
---
title: "{title} -- Summary"
type: source-summary
tags: [travel]
created: 2026-01-10
updated: 2026-01-10
confidence: medium
sources:
  - {raw}
---

# {title} -- Summary

**TLDR:** Sailing times and fares.
"""


def _raw(title, kind, date, text):
    return (
        f'---\ntitle: "{title}"\nsource: manual\ntype: {kind}\nstatus: ingested\n'
        f"dropped_date: {date}\ntags: [travel]\n---\n\n{text}\n"
    )


FILES = {
    PAGE: PAGE_TEXT,
    "knowledge-base/wiki/entities/north-quay.md": f"""\
---
title: "North quay"
type: entity
tags: [travel]
created: 2026-01-10
updated: 2026-01-10
confidence: medium
sources:
  - {OLD}
source_summaries:
  - wiki/sources/2026-01-10-ferry-leaflet-summary.md
---

# North quay

**TLDR:** The berth of the [[island-ferry]].
""",
    f"knowledge-base/{OLD}": _raw(
        "Ferry leaflet", "article", "2026-01-10", "Across in 40 minutes!"
    ),
    f"knowledge-base/{NEW}": _raw("Harbour office", "note", "2026-03-02", "They say 55 minutes."),
    OLD_SUMMARY: _summary("Ferry leaflet", OLD),
    NEW_SUMMARY: _summary("Harbour office", NEW),
    "knowledge-base/index.md": """\
# Index

> Total pages: 2 | Concepts: 0 | Entities: 2 | Comparisons: 0

### Travel
- [[island-ferry]] [entity] [medium] -- The only regular boat to the island.
- [[north-quay]] [entity] [medium] -- The berth of the ferry.

## Orphan Watch
- (none)
""",
    SOURCE_INDEX: """\
# Source index

> Last updated: 2026-03-02
> Total sources: 2 | Articles: 1 | Papers: 0 | Notes: 1 | Misc: 0 | Demoted: 0

## Sources by Date
- wiki/sources/2026-03-02-harbour-office-summary.md [source-summary] [medium] [2026-03-02] [travel] -- A call.
- wiki/sources/2026-01-10-ferry-leaflet-summary.md [source-summary] [medium] [2026-01-10] [travel] -- A leaflet.

## Orphan Watch
- (none)
""",  # noqa: E501
    LOG: "# Knowledge Base Log\n\n## [2026-03-02] ingest | Harbour office\n- **Pages:** 1\n",
}
