"""The settings of Obsidian itself that bear on links. A damaged file means the defaults."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from wikiwright.errors import WikiwrightError
from wikiwright.vault.paths import locate
from wikiwright.vault.reading import read_bytes


class AppSettings(Struct, frozen=True, rename="camel"):
    user_ignore_filters: tuple[str, ...] | None = None
    """Excluded files: path prefixes, or regexes between slashes."""
    new_link_format: str = "shortest"
    new_file_location: str = "root"
    new_file_folder_path: str = ""

    def excluded(self) -> list[re.Pattern[str]]:
        patterns = []
        for written in filter(None, map(str.strip, self.user_ignore_filters or ())):
            is_regex = len(written) > 2 and written[0] == written[-1] == "/"
            with suppress(re.error):
                source = written[1:-1] if is_regex else "^" + re.escape(written)
                patterns.append(re.compile(source, re.IGNORECASE))
        return patterns


def load_app_settings(root: Path, config_folder: str) -> tuple[AppSettings, list[str]]:
    """Also returns what to tell the user."""
    path = f"{config_folder}/app.json"
    try:
        data = read_bytes(locate(root, path), path).removeprefix(b"\xef\xbb\xbf")
        return msgspec.json.decode(data.strip() or b"{}", type=AppSettings), []
    except WikiwrightError:
        return AppSettings(), []
    except (ValueError, RecursionError) as error:
        effect = "Obsidian's excluded files and link format are not followed until it is corrected."
        return AppSettings(), [
            f"{path} is not UTF-8 JSON as Obsidian writes it ({error}). {effect}"
        ]
