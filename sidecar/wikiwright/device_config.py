"""The user's own config file. It belongs to this device, so no vault can change it."""

import tomllib

from wikiwright import device
from wikiwright.errors import WikiwrightError


def section(name: str) -> dict[str, object]:
    """The table `[name]`, empty if the file or the table is absent."""
    path = device.config_file()
    try:
        table = tomllib.loads(path.read_bytes().decode("utf-8-sig")).get(name, {})
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        message = f"{path} cannot be read: {error}. Correct the file or remove it."
        raise WikiwrightError("bad-config", message) from None
    if not isinstance(table, dict):
        raise WikiwrightError("bad-config", f"{path}: `{name}` must be a table, as in [{name}].")
    return table
