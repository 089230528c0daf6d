"""The values that were decoded last. They go by their digests, so none is ever out of date."""

import threading
from collections import OrderedDict
from typing import Any, TypeVar

from msgspec.msgpack import Decoder

Value = TypeVar("Value")

_MOST_BYTES = 12_000_000
"""As they are encoded. In memory they take about ten times as much."""


class Absent:
    """The type of `ABSENT`, since None may be a value."""


ABSENT = Absent()
_values: OrderedDict[tuple[bytes, object], tuple[Any, int]] = OrderedDict()
_size = 0
_lock = threading.Lock()


def find(digest: bytes, decoder: Decoder[Value]) -> Value | Absent:
    with _lock:
        if (digest, decoder) not in _values:
            return ABSENT
        _values.move_to_end((digest, decoder))
        value: Value = _values[digest, decoder][0]
        return value


def add(digest: bytes, decoder: Decoder[Value], data: bytes) -> Value:
    global _size
    value = decoder.decode(data)
    with _lock:
        _size += len(data) - _values.pop((digest, decoder), (None, 0))[1]
        _values[digest, decoder] = value, len(data)
        while _size > _MOST_BYTES:
            _size -= _values.popitem(last=False)[1][1]
    return value
