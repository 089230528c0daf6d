"""The version number and the build hook, on a copy of the files that they concern."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.vaults import REPOSITORY

NODE = shutil.which("node")
FILES = ("manifest.json", "versions.json", "package.json", "package-lock.json", "pyproject.toml")
VERSION_FILE = "sidecar/wikiwright/__init__.py"
BUILD = """
import { mkdirSync, writeFileSync } from "node:fs";
mkdirSync("sidecar/wikiwright/setup/plugin", { recursive: true });
writeFileSync("sidecar/wikiwright/setup/plugin/main.js", "built");
"""

pytestmark = pytest.mark.skipif(NODE is None, reason="Node is not installed")


@pytest.fixture
def checkout(make_vault):
    names = (*FILES, VERSION_FILE, ".gitignore", "README.md", "LICENSE")
    files = {name: (REPOSITORY / name).read_bytes() for name in names}
    copy = make_vault(files | {"plugin/build.mjs": BUILD, "node_modules/esbuild/index.js": ""})
    shutil.copytree(REPOSITORY / "scripts", copy.root / "scripts")
    return copy


def node(checkout, *arguments):
    return subprocess.run([NODE, *arguments], cwd=checkout.root, capture_output=True, text=True)


def build(folder, target, *, has_node):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target]
    env = os.environ | ({} if has_node else {"PATH": ""})
    subprocess.run(command, cwd=folder, env=env, capture_output=True, check=True)
    return next((folder / "dist").iterdir())


def has_plugin(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return "wikiwright/setup/plugin/main.js" in archive.namelist()


def test_one_version_feeds_every_file(checkout):
    checkout.write(VERSION_FILE, '__version__ = "7.8.9"\n')
    assert "manifest.json, package.json" in node(checkout, "scripts/release.mjs", "--check").stderr
    write = "import('./scripts/lib/version.mjs').then((it) => it.writeVersion('7.9.0'))"
    node(checkout, "--eval", write)
    assert node(checkout, "scripts/release.mjs", "--check").returncode == 0
    manifest = json.loads(checkout.read("manifest.json"))
    assert manifest["version"] == "7.9.0"
    assert json.loads(checkout.read("versions.json"))["7.9.0"] == manifest["minAppVersion"]
    assert build(checkout.root, "wheel", has_node=True).name.startswith("wikiwright-7.9.0-")


def test_a_version_that_obsidian_refuses_changes_nothing(checkout):
    before = checkout.snapshot()
    assert "Write it as 1.2.3" in node(checkout, "scripts/release.mjs", "v1.0").stderr
    assert checkout.snapshot() == before


@pytest.mark.parametrize("has_node", [True, False])
def test_a_wheel_builds_either_way_and_carries_the_plugin_with_node(checkout, has_node):
    assert has_plugin(build(checkout.root, "wheel", has_node=has_node)) == has_node


def test_an_sdist_carries_the_plugin_to_someone_without_node(checkout, tmp_path):
    shutil.unpack_archive(build(checkout.root, "sdist", has_node=True), tmp_path)
    assert has_plugin(build(next(tmp_path.iterdir()), "wheel", has_node=False))


def test_start_refuses_a_missing_vault_before_installing_anything(checkout):
    done = node(checkout, "scripts/start.mjs", "no such vault")
    assert (done.returncode, done.stdout) == (1, "")
    assert "is not a folder" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Chrome has usual places too")
def test_chromium_is_installed_where_none_is_found(checkout):
    """With a stand-in for Playwright, whose installer makes the file that it names."""
    package = "node_modules/playwright-core"
    checkout.write(f"{package}/index.js", 'exports.chromium = { executablePath: () => "made" };')
    checkout.write(f"{package}/package.json", '{"name": "playwright-core"}')
    checkout.write(f"{package}/cli.js", 'require("fs").writeFileSync("made", process.argv[2]);')
    install = "import('./scripts/lib/chromium.mjs').then((it) => it.installChromium())"
    env = os.environ | {"PATH": str(checkout.root), "CHROMIUM": ""}
    subprocess.run([NODE, "--eval", install], cwd=checkout.root, env=env, check=True)
    assert checkout.read("made") == "install"
