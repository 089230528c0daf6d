"""One run of every command, with its exit status and the fields of its JSON.

`python -m tests.release.tour` prints it, in an empty HOME. `a156943-tour.json` is that output at
the release.
"""

import json
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.vaults import REPOSITORY, run

STORED = Path(__file__).with_name("stored")
NODES = {"nodes": [{"type": "bug", "title": "Lost oar", "body": "The pin shears in a swell."}]}
STDIN = {"memory capture": json.dumps(NODES), "kb drop -": "# Tolls\n\nThe toll is 3 euros.\n"}
RESOLVE = "resolve island-ferry --winner new --replace '40 minutes' '55 minutes' --rationale Newer"
STEPS = f"""\
check
check Nowhere.md
check --nonsense
fix
fix --dry-run
fix --yes
rename Trip Outing --yes
rename Nowhere Else --yes
history
undo --yes
contradictions
resolve island-ferry
{RESOLVE} --yes
resolve
ask 'Where does the ferry leave from?' --sources no
ask Zeppelins --sources no
kb correct --old 'north quay' --new 'south quay' --dry-run
kb flag north-quay --existing berth --new pier --source island-ferry --summary Name --yes
kb drop - --yes
kb ingest --yes
kb lint --yes
kb scan
kb init --yes --vault ../empty
clew knowledge-base/wiki --out ../package.json --yes
clew --validate ../package.json
clew --validate Trip.md
evidence millpond --vault ../lane
evidence nowhere --vault ../lane
graph --yes --vault ../lane
memory match
memory enroll --yes
memory match
memory capture --yes
memory search oar
memory pause --session tour
memory resume --session tour
memory install --yes
memory uninstall --yes
install-plugin --dry-run
""".splitlines()


def tour(folder):
    vault = shutil.copytree(STORED / "before", folder / "vault")
    shutil.copytree(REPOSITORY / "examples/memorylane", folder / "lane")
    (folder / "empty").mkdir()
    for step in STEPS:
        stdin = next((text for start, text in STDIN.items() if step.startswith(start)), "")
        done = run(*shlex.split(step), "--json", stdin=stdin, cwd=vault)
        fields = done.json
        code = fields["error"]["code"] if isinstance(fields.get("error"), dict) else None
        yield {"run": step, "status": done.status, "error": code, "fields": sorted(fields)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        steps = ",\n".join(json.dumps(step) for step in tour(Path(scratch)))
    sys.stdout.write(f"[\n{steps}\n]\n")
