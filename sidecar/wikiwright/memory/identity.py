"""Which repository a folder belongs to."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from wikiwright.errors import WikiwrightError

_GIT_SECONDS = 5
_GIT_LOCATION = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR")
_URL = re.compile(r"(?P<scheme>[A-Za-z][\w+.:-]*://)(?:(?P<user>.*)@(?=[^@/]*/))?(?P<host>[^/]*)")
_SCP = re.compile(r"(?P<scheme>)(?:(?P<user>[^/]*)@)?(?P<host>[^/\\:@]{2,}):")


class Repository(NamedTuple):
    name: str
    root: str
    """The repository's top folder. For a worktree, that of its main repository."""
    remotes: tuple[str, ...]
    """`origin` first, without credentials."""
    folders: tuple[str, ...]
    """The folder asked about, and the same place in the repository it was made from."""


def identify(folder: str | Path, *, follow_clone: bool = True) -> Repository:
    here = Path(os.path.realpath(os.path.expanduser(folder)))
    if not here.is_dir():
        raise WikiwrightError("no-folder", f"{folder} is not a folder. Name the repository's.")
    top, main = _tops(here)
    remotes, inside = _remotes(here), here.relative_to(top)
    folders = [str(here), str(main / inside)]
    if follow_clone and remotes and (source := _local_folder(remotes[0])):
        origin = identify(source, follow_clone=False)
        remotes, folders = [*remotes, *origin.remotes], [*folders, str(origin.root / inside)]
    name = main.name.removesuffix(".git") or "root"
    return Repository(name, str(main), tuple(remotes), tuple(dict.fromkeys(folders)))


def without_credentials(remote: str) -> str:
    found = _URL.match(remote) or _SCP.match(remote)
    if not found:
        return remote
    user = "git@" if found["user"] == "git" else ""
    return found["scheme"] + user + re.split("[?#]", remote[found.start("host") :])[0]


def remote_key(remote: str) -> str:
    """Equal for the ssh, scp and https spellings of one remote."""
    remote = without_credentials(remote.strip()).removeprefix("file://")
    if found := _URL.match(remote) or _SCP.match(remote):
        host = re.sub(r":\d*$", "", found["host"])
        remote = f"{host}/{remote[found.end() :].lstrip('/')}"
    return remote.lower().rstrip("/").removesuffix(".git").rstrip("/")


def _tops(here: Path) -> tuple[Path, Path]:
    """The top of this checkout, and of the main one."""
    marked = (folder for folder in (here, *here.parents) if os.path.lexists(folder / ".git"))
    top = next(marked, here)
    if not (top / ".git").is_file():
        return top, top
    own, _, common = _git(top, "rev-parse", "--git-dir", "--git-common-dir").partition("\n")
    if own == common:  # A submodule is a repository of its own.
        return top, top
    shared = Path(os.path.realpath(top / common))
    return top, shared.parent if shared.name.startswith(".") else shared


def _remotes(here: Path) -> list[str]:
    listed = re.findall(r"(?m)^(\S+)\t(.+?) \(fetch\)", _git(here, "remote", "-v"))
    listed.sort(key=lambda remote: remote[0] != "origin")
    return [without_credentials(url) for _, url in listed]


def _local_folder(remote: str) -> str | None:
    path = remote.removeprefix("file://").removesuffix("/.git")
    is_local = os.path.isabs(path) and not path.startswith(("//", "\\\\"))
    return path if is_local and os.path.lexists(os.path.join(path, ".git")) else None


def _git(folder: Path, *arguments: str) -> str:
    """Empty where git is missing or has no answer: the name and the path still identify it."""
    if os.name == "nt":  # Else a git.exe in the working folder would be the one that runs.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    environment = {name: value for name, value in os.environ.items() if name not in _GIT_LOCATION}
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment,
            timeout=_GIT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(done.stdout).strip()
