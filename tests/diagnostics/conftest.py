"""Fixtures for the tests of the reports."""

import json

import pytest


@pytest.fixture
def run(tickloop, tmp_path):
    """Runs a source as a file in a folder that also holds the package `@acme/pool`."""
    package = tmp_path / "node_modules/@acme/pool"
    package.mkdir(parents=True)
    (package / "index.js").write_text(
        "exports.reap = () => setTimeout(() => {}, 9000).unref();\n"
        "exports.chain = () => setTimeout(() => Promise.resolve().then(exports.reap), 5);\n"
        "exports.later = async () => { await null; exports.reap(); };\n"
        "exports.hang = async () => { await new Promise(() => {}); };\n"
        "exports.deep = (n) => (n === 0 ? exports.reap() : exports.deep(n - 1));\n"
    )

    def run_source(source, *flags, name="main.cjs", **options):
        (tmp_path / name).write_text(source)
        return tickloop("--clock", "virtual", *flags, name, cwd=tmp_path, **options)

    return run_source


@pytest.fixture
def pending(run, tmp_path):
    def pending_at_end(source, *flags, **options):
        run(source, "--explain-json", "report.json", *flags, **options)
        return json.loads((tmp_path / "report.json").read_text())["pending"]

    return pending_at_end
