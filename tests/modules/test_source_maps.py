"""A source's own source map."""

import base64
import json

import pytest

ORIGINAL = '// The original.\n\nfunction fail(): never {\n  throw new Error("bad");\n}\nfail();\n'
GENERATED = 'function fail(){throw new Error("bad")}fail();'
MAP = {"version": 3, "sources": ["../src/app.ts"], "mappings": "AAEA,gBACE,MAAM,iBAER"}
UNMAPPED = "    at fail (out/app.js:1:23)"


def inline(source_map):
    return "data:application/json;charset=utf-8;base64," + base64.b64encode(json.dumps(source_map).encode()).decode()


def project(url, source_map=MAP, code=GENERATED):
    text = f"{code}\r\n//# sourceMappingURL={url}\r\n"
    return {"out/app.js": text, "out/a b.map": source_map, "src/app.ts": ORIGINAL}


@pytest.mark.parametrize("url, source_map", [
    ("a%20b.map?v=1", MAP),
    ("a%20b.map", b"\xef\xbb\xbf" + json.dumps(MAP).encode()),
    ("a%20b.map", {**MAP, "sourceRoot": "../src", "sources": ["app.ts"]}),
    ("a%20b.map", {"version": 3, "sections": [{"offset": {"line": 0, "column": 0}, "map": MAP}]}),
    (inline(MAP), ""),
], ids=["file", "byte-order mark", "root", "sections", "inline"])
def test_a_report_shows_the_original(failure, url, source_map):
    assert failure(project(url, source_map)).splitlines() == [
        "src/app.ts:4:9",
        '  throw new Error("bad");',
        "        ^",
        "",
        "Error: bad",
        "    at fail (src/app.ts:4:9)",
        "    at src/app.ts:6:1",
    ]


def test_the_text_in_the_map_comes_before_the_file(failure):
    report = failure(project("a%20b.map", {**MAP, "sourcesContent": [ORIGINAL.replace("bad", "as it was")]}))
    assert report.splitlines()[1] == '  throw new Error("as it was");'


def test_an_original_that_is_not_at_hand_has_no_excerpt(failure):
    assert failure(project("a%20b.map", {**MAP, "sources": ["gone.ts"]})).startswith("out/gone.ts:4:9\n\nError: bad")


def test_explain_shows_the_original(run):
    files = project("a%20b.map", {**MAP, "mappings": "AAKA"}, "setInterval(() => {}, 1000);")
    assert "src/app.ts:6" in run(files, "--explain", "--clock=virtual", "--until=2s").stderr


def test_call_sites_keep_the_file_that_runs(output):
    code = "Error.prepareStackTrace = (_, [site]) => site.getFileName(); console.log(new Error().stack);"
    assert output(project("a%20b.map", MAP, code)) == ["out/app.js"]


BROKEN = [
    "{", "[]", "[" * 100_000, "[" + "0," * 2_200_000 + "0]",
    {**MAP, "mappings": 1}, {**MAP, "mappings": "!!"}, {**MAP, "mappings": "////////"}, {**MAP, "mappings": ";AAAA"},
    {**MAP, "mappings": "AAAA,C"}, {**MAP, "mappings": "ACAA"}, {**MAP, "sources": [None]},
    {**MAP, "sources": ["\x1b[2J"]}, {"sections": [{"offset": {"line": 1e99}, "map": 1}, 2]},
]


@pytest.mark.bulk
def test_a_broken_map_counts_as_none(import_each):
    names = [f"../{index}.map" for index in range(len(BROKEN))]
    urls = [*names, "absent.map", "..", "/dev/zero", "data:,", "data:;base64,%00", "https://example.invalid/a.map"]
    sources = [("app.js", f"{GENERATED}\n//# sourceMappingURL={url}") for url in urls]
    maps = {name[3:]: text for name, text in zip(names, BROKEN, strict=True)}
    for url, stack in zip(urls, import_each(sources, maps), strict=True):
        assert stack.splitlines()[1] == "    at fail (app.js:1:23)", url


def test_a_map_past_the_limit_is_not_read(failure):
    assert UNMAPPED in failure(project("a%20b.map", json.dumps(MAP).encode() + b" " * (32 << 20)))


def test_the_words_in_a_string_name_no_map(failure):
    files = {**project(""), "out/app.js": f"{GENERATED}`\n//# sourceMappingURL=a%20b.map\n`"}
    assert UNMAPPED in failure(files)


def test_a_package_is_not_taken_for_the_users_code(failure):
    package = f"{GENERATED}\n//# sourceMappingURL={inline({**MAP, 'sources': ['../../src/app.ts']})}"
    report = failure({"a.cjs": "require('a')", "node_modules/a/index.js": package})
    assert "at fail (node_modules/a/index.js:1:23)" in report
