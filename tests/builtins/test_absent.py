"""What tickloop leaves out can be imported, says so when used, and is what docs/builtins.md lists."""

import json
import re

import pytest

PROBE = """
import { ABSENT } from "%s";

const outcomes = {};
for (const [module, names] of Object.entries(ABSENT)) {
  const namespace = await import(`node:${module}`);
  outcomes[module] = {};
  for (const path of names.split(/\\s+/)) {
    const Feature = path.split(".").reduce((owner, name) => owner[name], namespace);
    class Derived extends Feature {}
    outcomes[module][path] = [() => Feature(), () => new Derived()].map((use) => {
      try {
        return use();
      } catch (error) {
        return `${error.code}: ${error.message}`;
      }
    });
  }
}
console.log(JSON.stringify(outcomes));
"""


@pytest.fixture
def outcomes(tickloop, root, tmp_path):
    script = tmp_path / "probe.mjs"
    script.write_text(PROBE % (root / "js/node/absent/table.ts"))
    run = tickloop(script)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_each_use_names_the_feature(outcomes):
    assert "createServer" in outcomes["http2"]
    for module, paths in outcomes.items():
        for path, results in paths.items():
            for result in results:
                assert result.startswith(f"ERR_FEATURE_UNAVAILABLE_ON_PLATFORM: The feature {module}.{path} is")


def test_the_manual_lists_the_table(outcomes, root):
    """`console.*` stands for the members of `console`."""
    section = (root / "docs/builtins.md").read_text().split("## What tickloop leaves out\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(.+?)` \|(.*?)\|", section, flags=re.MULTILINE)
    listed = {module: set(re.findall(r"`(.+?)`", names)) for module, names in rows}
    assert set(listed) == set(outcomes)
    for module, paths in outcomes.items():
        assert listed[module] == {path if path in listed[module] else re.sub(r"\.\w+$", ".*", path) for path in paths}
