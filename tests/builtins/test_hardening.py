"""The build's rewrite of js/: what it refuses, and that the rest means the same with and without patches."""

import json
import subprocess

import pytest

HARDEN = """
import { harden } from "./tools/harden.mjs";
console.log(JSON.stringify(JSON.parse(process.argv[1]).map(harden)));
"""

UNPROTECTED = {
    "Math[name](1);": "name the method",
    "const maths = Math;": "call its methods by their full names",
    "const { floor, ...others } = Math;": "name each method",
    "function f([a], b = a) {}": "take the array apart in a declaration of its own",
    "use([a, b] = pair);": "take the array apart in a declaration",
    "text.matchAll(pattern);": "call exec() in a loop",
    "Date.now = () => 0;": "use replaceStandard()",
    'defineHidden(Array, "from", from);': "use replaceStandard()",
}
PROTECTED = ["Math.floor(1); const { max } = Math;", "function f(Math) { return Math[0]; }", "[a, b] = [b, a];"]


@pytest.fixture(scope="module")
def gaps(root):
    sources = [*UNPROTECTED, *PROTECTED]
    command = ["node", "--input-type=module", "-e", HARDEN, json.dumps(sources)]
    results = json.loads(subprocess.run(command, cwd=root, check=True, capture_output=True).stdout)
    return {source: [gap["advice"] for gap in result["gaps"]] for source, result in zip(sources, results)}


@pytest.mark.parametrize("source", UNPROTECTED)
def test_what_cannot_be_rewritten_is_reported(gaps, source):
    assert gaps[source] == [UNPROTECTED[source]]


@pytest.mark.parametrize("source", PROTECTED)
def test_what_can_be_rewritten_is_not(gaps, source):
    assert gaps[source] == []


def test_a_gap_in_the_core_fails_the_build(root, tmp_path):
    file = tmp_path / "core" / "faulty.ts"
    file.parent.mkdir()
    file.write_text("export const pick = (name: 'max') => Math[name](1);")
    script = 'import { compileUnit } from "./tools/unit.mjs"; await compileUnit(...process.argv.slice(1));'
    command = ["node", "--input-type=module", "-e", script, tmp_path, file]
    run = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert run.returncode == 1
    assert "js/core/faulty.ts cannot be protected" in run.stderr
