"""A change to an npm package that no longer fits stops the build."""

import shutil
import subprocess

import pytest

PATCH = "Why.\n\n--- a/some/index.js\n+++ b/some/index.js\n@@ -1,1 +1,1 @@\n-old();\n+patched();\n"


@pytest.fixture
def run_with_package(root, tmp_path):
    """Runs code against tools/patches.mjs, in a project whose one package has that source and PATCH."""
    (tmp_path / "tools/patches/some").mkdir(parents=True)
    (tmp_path / "tools/patches/some/index.js.patch").write_text(PATCH)
    shutil.copy(root / "tools/patches.mjs", tmp_path / "tools")
    (tmp_path / "node_modules/some").mkdir(parents=True)
    for name in ["diff", "esbuild"]:
        (tmp_path / "node_modules" / name).symlink_to(root / "node_modules" / name)

    def run(source, code):
        (tmp_path / "node_modules/some/index.js").write_text(source)
        script = f"import * as patches from './tools/patches.mjs'; {code}"
        command = ["node", "--input-type=module", "-e", script]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_a_patch_applies_only_to_the_text_that_it_was_made_for(run_with_package):
    show = "console.log(patches.changedSource('some/index.js'))"
    assert run_with_package("old();\nrest();\n", show).stdout == "patched();\nrest();\n\n"
    assert "tools/patches/some/index.js.patch no longer applies" in run_with_package("new();\nrest();\n", show).stderr


def test_a_patch_for_a_file_that_is_not_bundled_is_refused(run_with_package):
    assert run_with_package("", "patches.checkPatchesAreUsed(['node_modules/some/index.js'])").returncode == 0
    assert "changes a file that is not bundled" in run_with_package("", "patches.checkPatchesAreUsed([])").stderr
