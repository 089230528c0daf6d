"""Puts the built plugin into every wheel and sdist, so that installing one needs no Node."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUILT = "sidecar/wikiwright/setup/plugin"
SKIP = "WIKIWRIGHT_NO_PLUGIN"


class PluginBuildHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable" or os.environ.get(SKIP):
            return
        root = Path(self.root)
        is_built_sdist = (root / "PKG-INFO").is_file() and (root / BUILT / "main.js").is_file()
        if is_built_sdist or self._build(root):
            build_data["artifacts"].append(f"/{BUILT}/")

    def _build(self, root: Path) -> bool:
        node, npm = shutil.which("node"), shutil.which("npm")
        if not node or not npm:
            # Whoever got the plugin from Obsidian needs only the sidecar, and may have no Node.
            self.app.display_warning("Node is not installed, so this build has no plugin in it.")
            return False
        if not (root / "node_modules" / "esbuild").is_dir():
            _run([npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"], root)
        _run([node, "plugin/build.mjs"], root)
        return True


def _run(command: list[str], root: Path) -> None:
    if subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, check=False).returncode:
        raise SystemExit(
            f"Building the Obsidian plugin failed at: {' '.join(command)}. It needs Node 20 or "
            f"newer and the npm registry. Set {SKIP}=1 to install the sidecar without it."
        )
