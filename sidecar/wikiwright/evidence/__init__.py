"""Any page of a MemoryLane vault as the JSON that its frontend's evidence sheet renders.

A backend starts this many times a second, so the usual path loads neither msgspec nor PyYAML.
"""

from wikiwright.evidence.export import evidence, to_json

__all__ = ["evidence", "to_json"]
