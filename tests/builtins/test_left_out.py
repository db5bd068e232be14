"""An export of Node's that a module lacks can be imported, and is undefined."""

import re


def test_each_name_that_the_manual_lists_can_be_imported(tickloop, root, tmp_path):
    table = (root / "docs" / "builtins.md").read_text().partition("## What tickloop leaves out")[0]
    rows = re.findall(r"^\| `(.+?)` \|.*\|(.*)\|$", table, flags=re.MULTILINE)
    names = [(module, name) for module, column in rows for name in re.findall(r"`(\w+)`", column)]
    assert ("module", "register") in names
    names += [("process", "config"), ("process", "setuid")]
    script = tmp_path / "imports.mjs"
    script.write_text("".join(
        f'import {{ {name} as value{index} }} from "{module}"; console.log(value{index});\n'
        for index, (module, name) in enumerate(names)
    ))
    run = tickloop(script)
    assert run.stdout == "undefined\n" * len(names), run.stderr


def test_a_name_that_node_lacks_too_is_refused(tickloop):
    run = tickloop("-e", 'import { register } from "node:os";')
    assert run.returncode == 1
    assert "The requested module 'node:os' does not provide an export named 'register'" in run.stderr
