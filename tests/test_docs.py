"""Keeps the manual true: snippets come from files that tests run, commands give the output shown, and links resolve.

A source block follows a line `<!-- file: PATH -->` and is an excerpt of that file. In a `console` block, each line that
starts with `$ ` is run; in the output below it, a line `...` stands for any lines and `…` for any text in a line.
"""

import os
import re
import subprocess
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n+)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SOURCE_LANGUAGES = {"js", "ts", "tsx", "cpp", "cmake"}


def blocks(languages):
    for page in PAGES:
        for number, (file, language, text) in enumerate(BLOCK.findall(page.read_text())):
            if language in languages:
                yield pytest.param(file, text, id=f"{page.name}-{number}")


def without_indentation(text):
    return "\n".join(line.strip() for line in text.splitlines())


def output_pattern(shown):
    lines = ["(?:.*\n)*?" if line == "..." else re.escape(line).replace("…", ".*") + "\n"
             for line in shown.splitlines()]
    return "".join(lines)


@pytest.mark.parametrize(("file", "text"), list(blocks(SOURCE_LANGUAGES)))
def test_snippet_is_an_excerpt(file, text):
    assert file, f"no file is named for:\n{textwrap.shorten(text, 80)}"
    assert without_indentation(text) in without_indentation((ROOT / file).read_text())


@pytest.mark.parametrize(("file", "text"), list(blocks({"console"})))
def test_commands_give_the_output_shown(binary, file, text):
    environment = {**os.environ, "PATH": f"{Path(binary).parent}:{os.environ['PATH']}"}
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
    assert steps
    for command, shown in steps:
        run = subprocess.run(["bash", "-c", command], cwd=ROOT, env=environment, text=True, timeout=120,
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert re.fullmatch(output_pattern(shown), run.stdout), f"$ {command}\n{run.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    prose = BLOCK.sub("", page.read_text())
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_flag_is_in_the_manual(tickloop):
    flags = set(re.findall(r"--[a-z][a-z-]+", tickloop("--help").stdout))
    assert flags == set(re.findall(r"^\| (?:`-\w`, )?`(--[a-z-]+)", (ROOT / "docs/cli.md").read_text(), re.MULTILINE))


@pytest.mark.parametrize(("heading", "section", "name"), [("Exit statuses", "EXIT STATUS", r"\d+"),
                                                          ("Environment variables", "ENVIRONMENT", r"[A-Z_]{2,}")])
def test_the_man_page_lists_what_the_commands_page_does(heading, section, name):
    table = (ROOT / "docs/cli.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    entries = (ROOT / "docs/tickloop.1").read_text().split(f"\n.SH {section}\n")[1].split("\n.SH ")[0]
    listed = re.findall(name, " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE)))
    assert listed
    assert re.findall(name, " ".join(re.findall(r"^\.(?:IP|B) (.*)", entries, re.MULTILINE))) == listed
