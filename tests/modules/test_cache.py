"""The transform cache never changes a result. tests/unit/module_cache_test.cpp covers its entries and its bound."""

import os

import pytest


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "tickloop"


def entries(cache):
    return sorted(path for path in cache.rglob("*") if path.is_file())


def program(value):
    """Its column is right only if the entry's source map is."""
    return {"a.mjs": f"export let a = {value}; a.stack; console.log(a, new Error().stack.split(':').at(-1));"}


def test_an_entry_follows_the_content_and_is_reused(output, cache):
    typescript = {"a.ts": "enum E { a = 1 } console.log(E.a, new Error().stack.split(':').at(-1));"}
    assert output(typescript) == ["1 35"]
    [entry] = entries(cache)
    written = entry.stat().st_ino
    assert output(typescript) == ["1 35"]
    assert entry.stat().st_ino == written
    assert output({"a.ts": typescript["a.ts"].replace("= 1", "= 2")}) == ["2 35"]
    assert len(entries(cache)) == 2


def test_a_damaged_entry_is_replaced(output, cache):
    output(program(1))
    [entry] = entries(cache)
    intact = entry.read_bytes()
    entry.write_bytes(intact.replace(b"= 1", b"= 7"))
    assert entry.read_bytes() != intact
    assert output(program(1)) == ["1 43"]
    assert entry.read_bytes() == intact


def test_a_cache_that_cannot_be_made_is_done_without(output, cache):
    cache.parent.write_text("a file in the way")
    assert output(program(1)) == ["1 43"]


def test_a_cache_that_others_can_write_is_not_used(output, cache):
    output(program(1))
    [entry] = entries(cache)
    entry.unlink()
    os.chmod(entry.parent, 0o777)
    assert output(program(1)) == ["1 43"]
    assert entries(cache) == []


def test_no_cache(output, cache):
    assert output(program(1), "--no-cache") == ["1 43"]
    assert not cache.exists()


def test_many_processes_fill_it_at_once(spawn, write, tmp_path, cache):
    write(program(1))
    processes = [spawn(tmp_path / "a.mjs") for _ in range(4)]
    assert [process.communicate() for process in processes] == [("1 43\n", "")] * 4
    assert len(entries(cache)) == 1
