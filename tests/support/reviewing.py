"""A small wiki with one conflict, one claim that its source lacks, and one page written twice."""

RAW = (
    "The Heron Bridge crosses the river Ouse. It was painted green by the county. "
    "A toll was charged until the war, and carts paid double."
)
STARTER = (
    "A starter is a culture of wild yeast and lactic bacteria, kept alive in flour and water. "
    "Bakers feed it daily, discard half, and use the rest to leaven dough slowly overnight.\n"
)
BRIDGE = """\
---
type: entity
updated: 2020-01-01
sources:
  - raw/bridge.md
---
# Heron Bridge

The Heron Bridge crosses the river Ouse.

Heron Bridge opened in 1932.

Travellers once had to hand over money before they could pass.
"""
FILES = {
    "raw/bridge.md": RAW + " Heron Bridge opened in 1932.\n",
    "wiki/index.md": "# Index\n\n- [[heron-bridge]] -- a bridge\n- [[crossings]] -- a list\n",
    "wiki/log.md": "# Log\n",
    "wiki/entities/heron-bridge.md": BRIDGE,
    "wiki/concepts/crossings.md": "# Crossings\n\n[[heron-bridge|Heron Bridge]] opened in 1934.\n",
    "wiki/concepts/sourdough-starter.md": STARTER + "\nIt is kept in a jar.\n",
    "wiki/entities/starter-sourdough.md": STARTER,
}
