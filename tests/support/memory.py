"""A memory vault in the test's home, with real git repositories and the real commands."""

import json
import subprocess

from tests.support.vaults import TestVault, run

REASON = "It stalls because the pool is shared with the importer."


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, "-C", folder, *arguments], check=True, capture_output=True)


def node(title, body=REASON, kind="bug", **fields):
    return {"type": kind, "title": title, "body": body, **fields}


class Memory(TestVault):
    def __init__(self, home):
        super().__init__(home / "Vaults", {})
        self.home = home.resolve()

    def repository(self, name, remote=None):
        folder = self.home / "code" / name
        folder.mkdir(parents=True)
        git(folder, "init", "-q")
        if remote:
            git(folder, "remote", "add", "origin", remote)
        return folder

    def enrolled(self, name, *flags):
        folder = self.repository(name, f"git@example.com:acme/{name}.git")
        assert run("memory", "enroll", folder, "--yes", *flags).status == 0
        return folder

    def matches(self, folder):
        return [match["id"] for match in run("memory", "match", folder, "--json").json["matches"]]

    def capture(self, folder, *nodes, flags=("--yes",)):
        sent = json.dumps({"nodes": nodes})
        return run("memory", "capture", folder, "--json", *flags, stdin=sent)
