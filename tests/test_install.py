"""What a user gets outside the checkout, with no Node on the PATH."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def without_node(tmp_path_factory):
    """An environment with the system's programs, except Node's."""
    folder = tmp_path_factory.mktemp("bin")
    for program in Path("/usr/bin").iterdir():
        if program.name not in {"node", "nodejs", "npm", "npx"}:
            (folder / program.name).symlink_to(program)
    return {**os.environ, "PATH": str(folder)}


@pytest.fixture(scope="module")
def prefix(binary, tmp_path_factory):
    """An installation that has been moved since, so that it cannot rely on its own path."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", Path(binary).parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def check_host(root, folder, project, environment, *settings):
    source = shutil.copytree(root / "examples/embed", folder / "embed")
    run("cmake", "-G", "Ninja", "-S", source / project, "-B", folder / "build", *settings, env=environment)
    run("cmake", "--build", folder / "build", "--parallel", os.cpu_count(), env=environment)
    assert run(folder / "build/hello", cwd=source, env=environment) == (source / "hello.out").read_text()


def test_installed_command_runs_typescript(root, prefix, without_node, tmp_path):
    script = shutil.copy(root / "examples/heartbeat.ts", tmp_path)
    output = run(prefix / "bin/tickloop", "--no-cache", "--clock", "virtual", script, cwd=tmp_path, env=without_node)
    assert output + "exit 0\n" == (root / "examples/heartbeat.out").read_text()


def test_installed_types_check_a_script(root, prefix, tmp_path):
    shutil.copy(root / "examples/heartbeat.ts", tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    settings = {"extends": str(prefix / "share/tickloop/types/tsconfig.node.json"), "include": ["*.ts"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(settings))
    run(root / "node_modules/.bin/tsc", "--project", tmp_path)


def test_man_page_names_every_flag(tickloop, prefix):
    page = (prefix / "share/man/man1/tickloop.1").read_text().replace("\\-", "-")
    described = "\n".join(re.findall(r"^\.TP\n(.*)", page, re.MULTILINE))
    flag = re.compile(r"--[a-z][a-z-]+")
    assert set(flag.findall(described)) == set(flag.findall(tickloop("--help").stdout))


def test_licences_cover_every_bundled_package(root, prefix):
    notices = (prefix / "share/doc/tickloop/third-party/npm-packages.txt").read_text()
    for name, version in json.loads((root / "package.json").read_text())["dependencies"].items():
        assert f"== {name} {version} " in notices
    assert "MIT" in (prefix / "share/doc/tickloop/copyright").read_text()


def test_host_builds_by_find_package(root, prefix, without_node, tmp_path):
    check_host(root, tmp_path, "find-package", without_node, f"-DCMAKE_PREFIX_PATH={prefix}")


def test_host_builds_by_fetch_content(root, without_node, tmp_path):
    repository = tmp_path / "tickloop.git"
    git = ["git", "--git-dir", repository, "--work-tree", root, "-c", "user.name=test", "-c", "user.email=test@invalid"]
    run("git", "init", "--bare", "--initial-branch", "main", repository)
    run(*git, "add", "--all", cwd=root)
    run(*git, "commit", "--message", "The tree as it is now", cwd=root)
    # Building from source is the one step that needs Node.
    check_host(root, tmp_path, "fetch-content", without_node, f"-DTICKLOOP_URL={repository.as_uri()}",
               f"-DTICKLOOP_NODE={shutil.which('node')}", f"-DTICKLOOP_NPM={shutil.which('npm')}")


def test_debian_package(binary, without_node, tmp_path):
    run("cpack", "--config", Path(binary).parent / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("tickloop_*.deb")
    needed = {part.split()[0] for part in run("dpkg-deb", "--field", package, "Depends").split(",")}
    assert {"libjavascriptcoregtk-4.1-0", "libuv1", "libjavascriptcoregtk-4.1-dev", "libuv1-dev"} <= needed
    assert not {"nodejs", "npm"} & needed
    run("dpkg-query", "--show", *needed)

    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert run(tmp_path / "root/usr/bin/tickloop", "-p", "6 * 7", env=without_node) == "42\n"
    assert list(tmp_path.glob("root/usr/lib/**/cmake/tickloop/tickloopConfig.cmake"))
