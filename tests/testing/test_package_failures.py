"""Failures and leaks that come about inside a package."""

import pytest

PACKAGE = """
    exports.expect = () => {
      const callers = new Error().stack.split("\\n").slice(2);
      return new Promise((_, reject) => setImmediate(() => {
        const error = new Error("expected 200");
        error.stack = [error, ...callers, "----", ...error.stack.split("\\n").slice(1)].join("\\n");
        reject(error);
      }));
    };
    exports.quote = (text) => new Promise((_, reject) => setImmediate(() => reject(new Error(text))));
    exports.listen = () => require("node:net").createServer().listen(0, "127.0.0.1");
"""


@pytest.fixture
def report(project):
    project.write("node_modules/checker/index.js", PACKAGE, imports="")

    def run(body):
        project.write("a.test.mjs", f'import checker from "checker";\ntest("t", async () => {{\n{body}\n}});')
        return project.run("a.test.mjs").stdout

    return run


def test_the_line_that_a_package_writes_into_the_stack_is_shown(report):
    assert "  at a.test.mjs:3:15\n    3 │ await checker.expect();\n" in report("await checker.expect();")


def test_a_stack_that_the_message_quotes_is_not_the_errors_own(report):
    text = report(r'await checker.quote("the child said\n    at run (/child.js:7:1)");')
    assert "  at node_modules/checker/index.js:9:" in text


def test_a_frameworks_server_is_the_users_to_close(report):
    assert "Node would not have ended. Close it in t.after()." in report("checker.listen();")
