"""What a user gets outside the checkout, with no Node on the PATH."""

import json
import os
import platform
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


def test_host_builds_by_pkg_config(root, prefix, without_node, tmp_path):
    [description] = prefix.rglob("tickloop.pc")
    flags = run("pkg-config", "--cflags", "--libs", description, env=without_node)
    source = root / "examples/embed"
    run("g++", "-std=c++20", source / "hello.cpp", *flags.split(), "-o", tmp_path / "hello", env=without_node)
    assert run(tmp_path / "hello", cwd=source, env=without_node) == (source / "hello.out").read_text()
    assert "BIND_NOW" in run("readelf", "--dynamic", tmp_path / "hello")


def test_a_later_version_satisfies_an_earlier_request(prefix, tmp_path):
    [check] = prefix.rglob("tickloopConfigVersion.cmake")
    installed = re.search(r'set\(PACKAGE_VERSION "(.+)"\)', check.read_text())[1]
    (tmp_path / check.name).write_text(check.read_text().replace(installed, "7.3.0"))
    (tmp_path / "tickloopConfig.cmake").touch()
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\nproject(host NONE)\n"
        "find_package(tickloop 0.1 REQUIRED)\nmessage(STATUS ${tickloop_VERSION})\n")
    output = run("cmake", "-G", "Ninja", "-S", tmp_path, "-B", tmp_path / "build", f"-Dtickloop_DIR={tmp_path}")
    assert "-- 7.3.0" in output


@pytest.mark.parametrize(("project", "module", "version", "complaint"), [
    (".", "javascriptcoregtk-4.1", "2.48.5", "JavaScriptCore 2.48.5. The supported versions are 2.50 to 2.54."),
    (".", "libuv", "1.43.0", "'libuv >= 1.44.2'"),
    ("examples/embed/find-package", "javascriptcoregtk-4.1", "2.56.0", "JavaScriptCore 2.56.0. The supported versions"),
])
def test_configuring_refuses_an_unsupported_library(root, prefix, tmp_path, project, module, version, complaint):
    real = Path(run("pkg-config", "--variable=pcfiledir", module).strip(), f"{module}.pc")
    (tmp_path / real.name).write_text(re.sub(r"(?m)^Version:.*", f"Version: {version}", real.read_text()))
    command = ["cmake", "-G", "Ninja", "-S", root / project, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}"]
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "PKG_CONFIG_PATH": str(tmp_path)})
    assert done.returncode != 0
    assert complaint in " ".join((done.stdout + done.stderr).split())


def test_command_binds_at_start_all_but_what_it_loads_on_first_use(binary):
    dynamic = run("readelf", "--dynamic", binary)
    assert "BIND_NOW" in dynamic
    if platform.machine() == "x86_64":
        assert not re.search("libssl|libcrypto|libbrotli", dynamic)


@pytest.mark.skipif(platform.machine() != "x86_64", reason="other processors link these libraries as usual")
def test_stubs_pass_every_argument_or_throw(root, tmp_path):
    library = Path(run("pkg-config", "--variable=libdir", "libcrypto").strip(), "libcrypto.so")
    run("g++", "-c", root / "tests/fixtures/lazy_caller.cpp", "-o", "caller.o", cwd=tmp_path)
    run("cmake", "-DNM=nm", "-DOBJDUMP=objdump", "-DARCHIVE=caller.o", f"-DLIBRARIES={library}", "-DOUTPUT=stubs.cpp",
        "-P", root / "cmake/WriteLazyStubs.cmake", cwd=tmp_path)
    run("g++", "caller.o", "stubs.cpp", root / "cli/lazy_libraries.cpp", "-o", "caller", cwd=tmp_path)
    assert run(tmp_path / "caller") == "1 2 3 4 5 6 7 8 9 10 11 12\n" * 2

    (tmp_path / "libcrypto.so.3").write_text("damaged")
    output = run(tmp_path / "caller", env={"LD_LIBRARY_PATH": str(tmp_path)})
    assert output.count(f"Cannot load {tmp_path}/libcrypto.so.3") == 2


@pytest.fixture(scope="module")
def packages(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "--config", Path(binary).parent / "CPackConfig.cmake", "-B", folder)
    return {package.name.partition("_")[0]: package for package in folder.glob("*.deb")}


def dependencies(package):
    """Their names, once it is checked that this system has them and that the engine's version is bounded."""
    depends = run("dpkg-deb", "--field", package, "Depends").strip()
    assert "libjavascriptcoregtk-4.1-0 (>= 2.50)" in depends and "libjavascriptcoregtk-4.1-0 (<< 2.55)" in depends
    run("dpkg-checkbuilddeps", "-I", "-d", depends, "/dev/null")
    return {part.split()[0] for part in depends.split(",")}


def test_debian_package_of_the_command(packages, without_node, tmp_path):
    needed = dependencies(packages["tickloop"])
    assert {"libuv1", "libssl3", "libbrotli1"} <= needed
    assert [name for name in needed if name.endswith("-dev") or name in {"nodejs", "npm", "pkg-config"}] == []

    run("dpkg-deb", "--extract", packages["tickloop"], tmp_path)
    assert run(tmp_path / "usr/bin/tickloop", "-p", "6 * 7", env=without_node) == "42\n"
    assert {path.name for path in (tmp_path / "usr").iterdir()} == {"bin", "share"}


def test_debian_package_of_the_library(packages, tmp_path):
    assert packages.keys() == {"tickloop", "libtickloop-dev"}
    needed = dependencies(packages["libtickloop-dev"])
    assert {"libjavascriptcoregtk-4.1-dev", "libuv1-dev", "libssl-dev"} <= needed
    assert not {"nodejs", "npm", "node-llhttp"} & needed

    files = {}
    for name, package in packages.items():
        run("dpkg-deb", "--extract", package, tmp_path / name)
        files[name] = {path.relative_to(tmp_path / name) for path in (tmp_path / name).rglob("*") if path.is_file()}
    assert not files["tickloop"] & files["libtickloop-dev"]
    names = {path.name for path in files["libtickloop-dev"]}
    assert {"libtickloop.a", "tickloop.hpp", "tickloopConfig.cmake", "tickloop.pc", "copyright"} <= names
