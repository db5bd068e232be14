"""Includes and imports point the way that docs/architecture.md says."""

import re

import pytest

BASE = {"loop", "engine"}
MAY_INCLUDE = {
    "loop": set(),
    "engine": set(),
    "http": set(),
    "crypto": set(),
    "compression": set(),
    "tls": {"crypto", "engine"},
    "io": {"loop"},
    "diagnostics": {"loop"},
    "schedules": {"diagnostics", "loop"},
    "files": {"io", "loop"},
    "children": {"files", "io", "loop"},
    "boundary": {"io", *BASE},
    "modules": {"boundary", "engine"},
    "bindings": {"boundary", "children", "compression", "crypto", "files", "http", "tls", "modules", "diagnostics",
                 "io", *BASE},
    "host": {"boundary", "io", *BASE},
    "runtime": {"files", "host", "bindings", "boundary", "modules", "diagnostics", "io", "children", "schedules",
                *BASE},
}


def includes(folder):
    files = list(folder.rglob("*.?pp"))
    assert files
    return {name for file in files for name in re.findall(r'^#include [<"](.+)[>"]', file.read_text(), re.MULTILINE)}


def layers_used(folder):
    return {name.partition("/")[0] for name in includes(folder)} & MAY_INCLUDE.keys()


def test_each_layer_includes_only_those_below_it(root):
    for folder in (root / "src").iterdir():
        assert layers_used(folder) <= {folder.name, *MAY_INCLUDE[folder.name]}, folder.name


@pytest.mark.parametrize("folder", ["include", "cli"])
def test_the_public_side_sees_no_insides(root, folder):
    assert layers_used(root / folder) == set()
    assert "uv.h" not in includes(root / folder)


def test_only_the_engine_layer_calls_the_engine(root):
    for folder in [root / "include", root / "cli", *(root / "src").iterdir()]:
        engine_headers = [name for name in includes(folder) if re.match(r"JavaScriptCore/|jsc/|glib", name)]
        assert bool(engine_headers) == (folder.name == "engine"), folder.name


FLOORS = ["core", "web", "node", "fetch", "tickloop", "transform"]
ASSEMBLY = {"ambient.d.ts", "boot.ts", "builtins.d.ts", "main.ts", "packages.d.ts", "tsconfig.json"}


def test_js_has_only_its_floors_and_what_assembles_them(root):
    assert {path.name for path in (root / "js").iterdir()} <= {*FLOORS, *ASSEMBLY}


def test_each_floor_imports_only_from_those_below_it(root):
    js = root / "js"
    files = [file for floor in FLOORS for file in (js / floor).rglob("*.ts")]
    assert files
    for file in files:
        floor = FLOORS.index(file.relative_to(js).parts[0])
        for specifier in re.findall(r'"(\.\.?/[^"]+\.ts)"', file.read_text()):
            imported = (file.parent / specifier).resolve().relative_to(js)
            assert imported.parts[0] in FLOORS[: floor + 1], f"{file} imports {imported}"


def test_no_floor_goes_round_the_table_of_built_ins(root):
    assert [file for file in (root / "js").rglob("*.ts") if re.search(r'loadUnit\b[^(\n]*\("', file.read_text())] == []
