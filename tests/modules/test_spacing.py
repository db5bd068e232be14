"""No comment or line break changes what is rewritten. For a longer run, set TICKLOOP_SEEDS."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

CASES = Path(__file__).parent.parent / "cases"
SEEDS = range(int(os.environ.get("TICKLOOP_SEEDS", "2")))
# These print their own text, spacing included.
QUOTING = {"function-text.mjs", "messages-quote-the-source.mjs"}

# Each has just one reason to be translated, which the quick look at its text must not miss.
LONE_REASONS = {
    "catch": "try { null.x } catch (error) { module.exports = error.stack.startsWith('TypeError') }",
    "then": "module.exports = new Promise(() => null.x).then(null, (error) => error.stack.startsWith('TypeError'))",
    "import": "module.exports = Promise.all([import('node:path')])",
    "function": "module.exports = (async function () { await 0; return store() })()",
    "arrow": "module.exports = (async () => (await 0, store()))()",
    "parameter": "module.exports = (async value => (await value, store()))()",
    "method": "module.exports = { async read() { await 0; return store() } }.read()",
    "quoted": "module.exports = { async 'read'() { await 0; return store() } }.read()",
    "computed": "module.exports = { async [0]() { await 0; return store() } }[0]()",
    "numbered": "module.exports = { async 0.5() { await 0; return store() } }[0.5]()",
    "private": "module.exports = new (class { a = this.#read(); async #read() { await 0; return store() } })().a",
    "generator": "module.exports = Array.fromAsync({ async *read() { await 0; if (store()) yield } }.read())",
}
RUN_EACH = """
    const storage = new (require("node:async_hooks").AsyncLocalStorage)();
    globalThis.store = () => storage.getStore();
    storage.run(true, async () => {
      for (const name of process.argv.slice(2)) {
        const result = await require(name);
        if (result !== true && result?.length !== 1) console.log(name);
      }
    });
"""


def respace(seed, files):
    subprocess.run(["node", Path(__file__).parent / "respace.mjs", str(seed), *files], check=True)


@pytest.mark.bulk
@pytest.mark.parametrize("seed", SEEDS)
def test_cases_give_the_same_output(check_case, tmp_path, seed):
    for folder in ("context", "promises", "rewriting"):
        shutil.copytree(CASES / folder, tmp_path / folder)
    # What a case expects on stderr may name its lines.
    for rules in tmp_path.rglob("*.err"):
        rules.unlink()
    respace(seed, tmp_path.rglob("*.[cm]js"))
    scripts = [script for script in tmp_path.glob("*/*.[cm]js") if script.name not in QUOTING]
    assert len(scripts) > 15
    for script in scripts:
        check_case(script)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lone_reason_to_translate_is_found(tickloop, write, tmp_path, seed):
    files = {f"{name}-{copy}.cjs": source for name, source in LONE_REASONS.items() for copy in range(12)}
    write({"all.cjs": RUN_EACH, **files})
    paths = [tmp_path / name for name in files]
    respace(seed, paths)
    run = tickloop(tmp_path / "all.cjs", *paths)
    assert (run.stdout, run.stderr, run.returncode) == ("", "", 0)
