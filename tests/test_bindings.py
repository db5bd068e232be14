"""The build's check of js/ against the native signatures fails when the two do not match."""

import json
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.bulk

SIGNATURE = "setPriority(a0: number, a1: number): number"


@pytest.mark.parametrize("changed", [
    "setPriority(a0: number, a1: string): number",
    "changePriority(a0: number, a1: number): number",
])
def test_a_changed_signature_is_noticed(root, binary, tmp_path, changed):
    declarations = (Path(binary).parent / "generated/native.d.ts").read_text()
    assert SIGNATURE in declarations
    (tmp_path / "native.d.ts").write_text(declarations.replace(SIGNATURE, changed))
    config = {"extends": str(root / "js/tsconfig.json"), "include": [f"{root}/js/**/*.ts", "native.d.ts"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    run = subprocess.run([root / "node_modules/.bin/tsc", "--project", tmp_path], capture_output=True, text=True)
    assert run.returncode != 0
    assert "js/node/os.ts" in run.stdout
