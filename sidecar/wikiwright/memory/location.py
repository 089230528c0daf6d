"""Where the memory vault is, and how to start this program again. Hooks import this."""

import os
import sys

REGISTRY = "_registry.yaml"
TEMPLATES = "_templates"
INDEX = "_index.md"


def chosen_root(given: str | None) -> str | None:
    """The memory vault, if the user has named one."""
    named = given or os.environ.get("VAULT_ROOT")
    return os.path.realpath(os.path.expanduser(named)) if named else None


def memory_root(given: str | None = None) -> str:
    return chosen_root(given) or os.path.realpath(os.path.expanduser("~/Vaults"))


def holds_memory(root: "str | os.PathLike[str]") -> bool:
    return os.path.lexists(os.path.join(root, REGISTRY))


def launcher() -> list[str]:
    """Absolute, since an agent's PATH may lack it, and with `/`, which every shell accepts."""
    name = "wikiwright.exe" if os.name == "nt" else "wikiwright"
    script = os.path.join(os.path.dirname(sys.executable), name)
    # Without -P, a `json.py` in the agent's working folder would be run as ours.
    words = [script] if os.path.isfile(script) else [sys.executable, "-P", "-m", "wikiwright"]
    return [word.replace(os.sep, "/") for word in words]
