"""What compilers make of a host's bindings: TypeScript of its declarations, and C++ of a type that cannot cross."""

import os
import re
import subprocess
from pathlib import Path

import pytest


def tsc_strict(root, folder, declarations, script):
    (folder / "host.d.ts").write_text(declarations)
    (folder / "script.ts").write_text(script)
    command = [root / "node_modules/.bin/tsc", "--strict", "--noEmit", "host.d.ts", "script.ts"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60).stdout


def test_the_examples_types_are_current_and_catch_a_wrong_argument(root, binary, tmp_path):
    frames = Path(binary).parent / "examples/embed/frames"
    declarations = subprocess.run([frames, "--types"], capture_output=True, text=True, check=True, timeout=60).stdout
    assert declarations == (root / "examples/embed/world.d.ts").read_text()

    plugin = (root / "examples/embed/waves.ts").read_text()
    assert tsc_strict(root, tmp_path, declarations, plugin) == ""
    complaint = tsc_strict(root, tmp_path, declarations, plugin.replace("damage(25)", "damage('25')"))
    assert "Argument of type 'string' is not assignable to parameter of type 'number'" in complaint


def test_declarations_accept_what_works_and_refuse_what_throws(root, tmp_path):
    unit_test = (root / "tests/unit/host_declarations_test.cpp").read_text()
    declarations = re.search(r'R"ts\((.*)\)ts"', unit_test, re.DOTALL).group(1)
    assert tsc_strict(root, tmp_path, declarations, """
        import { Entity, Named } from "host:base";
        import { Boss, delete as remove, greet, load, on, settings, shape, Team } from "host:game";
        using boss = new Boss();
        boss.hit().hit(null).target = new Entity(Entity["MAX HP"]);
        greet(boss, Team["light blue"], boss.name.length);
        const counts: Int32Array = remove(new Float32Array(1), 1n);
        const found: (number | string)[] = await load(Promise.resolve());
        on((hit, amount) => hit.hp > (amount ?? 0))(1000);
        shape([1, 2], { a: [true] }, settings.boss.hp)[1].at(0);
        class Orc extends Entity {}
        // @ts-expect-error
        greet({ name: "not one", [Symbol.dispose]() {} }, Team.red, 0);
        // @ts-expect-error
        greet(new Orc(), Team.red, 0);
        // @ts-expect-error
        greet(boss, 7, 0);
        // @ts-expect-error
        boss.id = 1;
        // @ts-expect-error
        boss.target.hp;
        // @ts-expect-error
        Entity.find("a").hp;
        // @ts-expect-error
        new Named();
        // @ts-expect-error
        remove(new Float64Array(1), 1n);
        // @ts-expect-error
        shape([1, 2, 3], {}, 0);
    """) == ""


MISTAKES = [
    'game.def("f", [](Opaque<1>) {});',
    'game.def("f", [] { return Opaque<2>(); });',
    'game.def("f", [](const std::set<int>&) {});',
    'game.def("f", [](std::vector<Opaque<3>>) {});',
    'game.def("f", [](int*) {});',
    'game.def("f", [](std::string&) {});',
    'game.def("f", [](auto) {});',
    'game.type<Bound>("B").method("f", [](int) {});',
    "function.call(Opaque<4>());",
    "function.call<Opaque<5>>();",
]


@pytest.mark.bulk
def test_each_unsupported_type_is_one_short_error(root):
    source = """
        #include <set>
        #include <tickloop/tickloop.hpp>
        template <int> struct Opaque {};
        struct Bound {};
        struct Elsewhere {};
        template <> inline constexpr bool tickloop::kIsBoundClass<Elsewhere> = true;
        void bind(tickloop::Module game, tickloop::Function function) {
          game.def("fine", [](Bound, Elsewhere, const Opaque<0>&) { return Bound(); });
    """ + "\n".join(MISTAKES) + "}"
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-I", root / "include", "-xc++", "-"]
    output = subprocess.run(command, input=source, capture_output=True, text=True, timeout=300).stderr
    errors = [line for line in output.splitlines() if "error" in line]
    assert len(errors) == len(MISTAKES), output
    assert all(re.search("static assertion failed.*tickloop (has no conversion|needs a)", line) for line in errors)
    # Newer compilers also quote the source beneath each note.
    notes = [line for line in output.splitlines() if not re.match(r" *\d* \|", line)]
    assert len(notes) <= 15 * len(MISTAKES), output


@pytest.mark.bulk
def test_a_view_that_would_outlive_its_result_is_diagnosed(root):
    source = """
        #include <tickloop/tickloop.hpp>
        void use(tickloop::Function function, tickloop::Future kept) {
          function.call<std::optional<std::string_view>>();
          function.call<std::vector<std::string_view>>();
          std::string copy(function.call<tickloop::Future>().get<std::string_view>());
          copy = kept.get<std::string_view>();
          copy = function.call<tickloop::Future>().get<std::string>();
        }
    """
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-I", root / "include", "-xc++", "-"]
    output = subprocess.run(command, input=source, capture_output=True, text=True, timeout=300).stderr
    assert len(re.findall("error: ", output)) == len(re.findall("error: .*a view would outlive", output)) == 2, output
    assert len(re.findall("warning: .*a view would outlive this Future", output)) == 1, output
