"""The members of Module that mocking tools and compilers replace."""

import pytest

HEAD = 'const Module = require("node:module"), log = console.log;\n'


def test_each_step_of_loading_goes_through_its_hook_in_order(output):
    assert output({
        "main.cjs": HEAD + """
            function spy(owner, name) {
              const original = owner[name];
              owner[name] = function (...args) {
                log(name, args.slice(0, 3).map((arg) => (arg instanceof Module ? `<${arg.id}>` : `${arg}`)).join(" "));
                return original.apply(this, args);
              };
            }
            for (const name of ["require", "load", "_compile"]) spy(Module.prototype, name);
            for (const name of ["_load", "_resolveFilename"]) spy(Module, name);
            spy(require.extensions, ".js");
            log(require("./a"));
        """,
        "a.js": "module.exports = 1;",
    }) == [
        "require ./a",
        "_load ./a <.> false",
        "_resolveFilename ./a <.> false",
        "load a.js",
        ".js <a.js> a.js",
        "_compile module.exports = 1; a.js undefined",
        "1",
    ]


def test_an_extension_is_loaded_by_its_handler_and_may_be_left_out(output):
    assert output({
        "main.cjs": HEAD + """
            try { require("./a"); } catch (error) { log(error.code); }
            require.extensions[".txt"] = (module, file) => module._compile(`module.exports = "${file}"`, file);
            require.extensions[".spec.txt"] = (module) => { module.exports = "longest"; };
            require.extensions[".lock"] = require.extensions[".json"];
            log(require("./a"), require("./folder"), require("./b.spec.txt"), require("./c"));
        """,
        "a.txt": "", "folder/index.txt": "", "b.spec.txt": "", "c.lock": "[1]",
    }) == ["MODULE_NOT_FOUND", "a.txt folder/index.txt longest [ 1 ]"]


def test_a_hook_sees_the_text_of_typescript_and_of_es_modules(output):
    assert output({
        "main.cjs": HEAD + """
            const { _compile } = Module.prototype;
            Module.prototype._compile = function (text, ...rest) {
              return _compile.call(this, text.replace("OLD", "new"), ...rest);
            };
            log(require("./a.cts"), require("./b.mjs").b);
        """,
        "a.cts": 'module.exports = "OLD" as string;',
        "b.mjs": 'export const b = "OLD";',
    }) == ["new new"]


def test_the_wrapper_can_be_changed(output):
    assert output({
        "main.cjs": HEAD + """
            Module.wrapper[1] = `\\nexports.peek = (name) => eval(name);${Module.wrapper[1]}`;
            log(require("./a.cjs").peek("secret"));
        """,
        "a.cjs": "const secret = __filename;",
    }) == ["a.cjs"]


def test_the_cache_can_be_replaced_and_can_mock_a_built_in(output):
    assert output({
        "main.cjs": HEAD + """
            const first = require("./a.cjs");
            Module._cache = { path: { exports: "mock" } };
            log(require("./a.cjs") === first, require("path"), typeof require("node:path").join);
        """,
        "a.cjs": "",
    }) == ["false mock function"]


def test_the_folders_that_are_searched(output):
    assert output({
        "app/main.cjs": HEAD + """
            const attempt = (name, options) => { try { return require.resolve(name, options); } catch { return "-"; } };
            log(require.resolve.paths("./a").join(), require.resolve.paths("path"), require.resolve.paths("a")[0]);
            log(attempt("one"), attempt("two"), attempt("near"));
            module.paths.push(`${__dirname}/first`);
            process.env.NODE_PATH = `${__dirname}/second`;
            Module._initPaths();
            log(attempt("one"), attempt("two"), attempt("near", { paths: [] }), attempt("path", { paths: [] }));
            log(Module._findPath("one", [`${__dirname}/second`, `${__dirname}/first`]), Module._findPath("one", []));
            log(Module._nodeModulePaths("/a/node_modules/b/../c/").join());
        """,
        "app/first/one.js": "", "app/second/two/index.js": "", "app/node_modules/near.js": "",
    }) == [
        "app null app/node_modules",
        "- - app/node_modules/near.js",
        "app/first/one.js app/second/two/index.js - path",
        "app/first/one.js false",
        "/a/node_modules/c/node_modules,/a/node_modules,/node_modules",
    ]


def test_a_failure_names_its_requirers_and_leaves_no_child(output):
    assert output({
        "main.cjs": """
            try { require("./a.cjs"); } catch (error) { console.log(error.message, error.requireStack.join()); }
            require("./b.cjs");
            require("./c.cjs");
            console.log(module.children.map((child) => child.id).join());
        """,
        "a.cjs": 'require("absent");', "b.cjs": 'require("./c.cjs");', "c.cjs": "",
    }) == ["Cannot find module 'absent'", "Require stack:", "- a.cjs", "- main.cjs a.cjs,main.cjs", "b.cjs,c.cjs"]


@pytest.mark.parametrize("flag", ["--require", "--import"])
def test_a_preloaded_compiler_gets_the_entry(output, flag):
    assert output({
        "main.say": "not JavaScript at all",
        "register.cjs": 'require.extensions[".say"] = (module) => module._compile("console.log(module.id)", "x");',
    }, flag, "./register.cjs") == ["."]
