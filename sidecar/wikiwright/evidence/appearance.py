"""A page's type label and tone, as the frontend styles them."""

import re
from collections.abc import Mapping

from wikiwright.evidence.properties import as_label

_SUBTYPES = {"memory": "moment", "object": "artifact", "session": "source", "synthesis": "pattern"}
_TONES = {
    "memory": "#7b8a90",
    "person": "#a86a72",
    "place": "#5e8aa8",
    "object": "#b89a4a",
    "session": "#7a8190",
    "synthesis": "#6ea077",
}
_EMOTION_TONES = {
    "positive": "#7b9a78",
    "calm": "#7b9a78",
    "curious": "#8aa888",
    "mixed": "#a89a6a",
    "negative": "#a86a6a",
}
_PLACE_WORDS = """
    outdoor indoor outside inside urban suburban rural coastal public private nature wilderness
    home house apartment flat room kitchen bedroom bathroom hallway balcony garage yard backyard
    work workplace office studio lab workshop school campus university classroom library
    park garden playground forest wood field farm meadow mountain hill valley desert cave trail
    beach coast sea ocean lake pond river island harbour harbor waterfront campsite
    city town village neighbourhood neighborhood downtown street road square plaza bridge
    cafe café restaurant bar pub bakery shop store market mall supermarket hotel
    museum gallery theatre theater cinema stadium gym pool zoo venue landmark building
    church temple mosque synagogue hospital clinic station airport transit
"""


def type_label(node_type: str, properties: Mapping[str, object]) -> str:
    if node_type == "person":
        subtype = as_label(properties.get("relationship"))
    elif node_type == "place":
        subtype = _place_tag(properties.get("tags"))
    else:
        subtype = _SUBTYPES[node_type]
    return f"{node_type} · {subtype or 'entity'}"


def media_tone(node_type: str, properties: Mapping[str, object]) -> str:
    emotion = as_label(properties.get("emotion")) if node_type == "memory" else ""
    return _EMOTION_TONES.get(emotion.strip().lower(), _TONES[node_type])


def _place_tag(tags: object) -> str:
    listed = tags if isinstance(tags, list) else as_label(tags).replace(",", " ").split()
    place_words = set(_PLACE_WORDS.split())
    for tag in (as_label(tag).removeprefix("#") for tag in listed):
        key = tag.lower()
        words = {form for word in re.findall(r"[^\W_]+", key) for form in (word, word.rstrip("s"))}
        is_system = key.startswith(("entity/", "visibility/"))
        if not is_system and (words & place_words or key.startswith("place/")):
            return tag
    return ""
