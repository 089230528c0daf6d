"""The link index in its own file, beside the same notes as rows of the store.

python -m benchmarks.link_index
"""

import os
import time
from collections.abc import Callable
from statistics import median

import msgspec

from benchmarks.common import machine, scratch, unpack
from wikiwright.store.link_index import read_link_index, write_link_index
from wikiwright.store.rows import Origin, Rows
from wikiwright.store.store import digest_of
from wikiwright.vault.scanning import Scanned, scan_path
from wikiwright.vault.vault import Vault


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return 1000 * median(times)


def main() -> None:
    with scratch() as folder:
        root = unpack("obsidian-hub", folder)
        notes = [scan_path(str(root), path) for path in Vault(root).index.notes()]
        rows, decoder = (
            Rows(folder / "rows" / "links.sqlite", b""),
            msgspec.msgpack.Decoder(Scanned),
        )

        def write_rows() -> None:
            for note in notes:
                data = msgspec.msgpack.encode(note)
                rows.put("links", os.fsencode(note.path), Origin(digest_of(data), []), data)
            rows.flush()

        def read_rows() -> list[Scanned]:
            paths = (os.fsencode(note.path) for note in notes)
            return [
                decoder.decode(rows.value("links", p)) for p in paths if rows.origin("links", p)
            ]

        print(machine())
        for name, write, read in (
            (
                "Its own file",
                lambda: write_link_index(root, notes),
                lambda: list(read_link_index(root, Scanned)),
            ),
            ("Rows", write_rows, read_rows),
        ):
            writing, reading = milliseconds(write), milliseconds(read)
            print(f"{name}: {writing:.0f} ms to write, {reading:.0f} ms to read")


if __name__ == "__main__":
    main()
