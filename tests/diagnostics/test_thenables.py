"""Work that a package starts only once it is awaited, as query builders and supertest do."""

import pytest

BUILDER = "exports.query = () => ({ then(resolve) { setTimeout(resolve, 9000); } });\n"
SCRIPT = """const { query } = require("builder");
async function load() {
  await query();
  setTimeout(() => {}, 9000);
}
async function main() {
  await load();
}
"""


@pytest.fixture(autouse=True)
def builder(tmp_path):
    (tmp_path / "node_modules/builder").mkdir(parents=True)
    (tmp_path / "node_modules/builder/index.js").write_text(BUILDER)


@pytest.mark.parametrize("start", ["main();", 'new (require("async_hooks").AsyncLocalStorage)().run(1, main);'])
def test_the_site_is_the_await(run, start):
    report = run(SCRIPT + start, "--explain", "--until", "1s").stderr.splitlines()
    assert report[2:7] == [
        "  timeout of 9 s, due in 8 s, fired 0 times, made by builder",
        "    at main.cjs:3:3",
        "    | await query();",
        "    called from main.cjs:7:3",
        "    | await load();",
    ]


def test_later_work_has_its_own_site(run):
    report = run(SCRIPT + "main();", "--explain", "--until", "10s").stderr.splitlines()
    assert report[2:4] == ["  timeout of 9 s, due in 8 s, fired 0 times", "    at main.cjs:4:3"]


def test_reporting_changes_no_order(run):
    source = """
        const log = [];
        class Disguised extends Promise { then() { log.push("never called"); } }
        Disguised.prototype.constructor = Promise;
        const values = { thenable: { then: (resolve) => resolve() }, plain: {}, disguised: Disguised.resolve(),
                         throwing: { then() { throw 1; } } };
        for (const name in values) (async () => { try { await values[name]; } catch {} log.push(name); })();
        (async () => { for (const job of [1, 2, 3]) { await null; log.push(job); } console.log(...log); })();
    """
    assert run(source).stdout == run(source, "--explain").stdout == "plain disguised 1 thenable throwing 2 3\n"
