// What a host controls of loading: the folders that scripts may import from, and sources in memory.

#include <array>
#include <filesystem>
#include <fstream>
#include <thread>

#include "scratch_folder.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ImportRoots : public testing::Test {
 protected:
  ImportRoots() {
    folder.write("plugin/lib/inside.cjs", "module.exports = 'inside';");
    folder.write("plugin-two/beside.cjs", "module.exports = 'beside';");
    folder.write("node_modules/above/index.js", "module.exports = 'above';");
    std::filesystem::create_directory_symlink("../plugin-two", folder.path() / "plugin/way-out");
    std::filesystem::create_directory_symlink("plugin", folder.path() / "way-in");
    folder.write("plugin/main.cjs", R"(
      for (const name of ['./lib/inside.cjs', '../plugin-two/beside.cjs', './way-out/beside.cjs', 'above']) {
        try { console.log(require(name)); } catch (error) { console.log(error.code); }
      })");
  }

  std::vector<std::string> trace_with(const std::vector<std::string>& roots) {
    Options options = on_clock(Clock::simulated);
    for (const std::string& root : roots) {
      options.import_roots.push_back(folder.path() / root);
    }
    TestRuntime js(options);
    js.load(folder.path() / "plugin/main.cjs");
    return js.trace();
  }

  static constexpr const char* kDenied = "ERR_ACCESS_DENIED";
  ScratchFolder folder;
};

TEST_F(ImportRoots, DefaultToTheFolderOfTheEntry) {
  EXPECT_THAT(trace_with({}), ElementsAre("inside", kDenied, kDenied, kDenied));
}

TEST_F(ImportRoots, ReplaceTheDefault) {
  EXPECT_THAT(trace_with({"plugin-two/", "node_modules"}), ElementsAre(kDenied, "beside", "beside", "above"));
}

TEST_F(ImportRoots, MayBeGivenThroughALink) {
  EXPECT_THAT(trace_with({"way-in"}), ElementsAre("inside", kDenied, kDenied, kDenied));
}

TEST_F(ImportRoots, BindTheHooksOfRequire) {
  folder.write("plugin/main.cjs", R"(
    const Module = require('module');
    const outside = __dirname + '/way-out/beside.cjs';
    const attempt = (action) => { try { console.log(action()); } catch (error) { console.log(error.code); } };
    attempt(() => new Module().load(outside));
    attempt(() => require.extensions['.json']({}, outside));
    attempt(() => require.extensions['.js']({ _compile: console.log }, outside));
    Module._resolveFilename = () => outside;
    attempt(() => require('a'));)");
  EXPECT_THAT(trace_with({}), ElementsAre(kDenied, kDenied, kDenied, kDenied));
}

TEST_F(ImportRoots, BindSourceMaps) {
  folder.write("plugin-two/a.map", R"({"sources": ["original.ts"], "mappings": "AAAA"})");
  folder.write("plugin/main.cjs", "console.log(new Error().stack);\n//# sourceMappingURL=way-out/a.map");
  EXPECT_THAT(trace_with({}), ElementsAre(HasSubstr("main.cjs:1:13")));
  EXPECT_THAT(trace_with({"plugin", "plugin-two"}), ElementsAre(HasSubstr("original.ts:1:1")));
}

TEST_F(ImportRoots, LetImportMetaResolveNameAFileOutsideThem) {
  folder.write("plugin/main.mjs", "console.log(import.meta.resolve('./way-out/beside.cjs'));");
  TestRuntime js;
  js.load(folder.path() / "plugin/main.mjs");
  EXPECT_THAT(js.trace(), ElementsAre(testing::EndsWith("/plugin/way-out/beside.cjs")));
}

TEST(Preloads, RunOnceBeforeTheFirstEntry) {
  Options options = on_clock(Clock::simulated);
  options.preload_requires = {"first.cjs"};
  options.preload_imports = {"second.mjs"};
  TestRuntime js(options);
  js.add_source("first.cjs", "console.log('first');");
  js.add_source("second.mjs", "await new Promise((done) => setTimeout(done, 5)); console.log('second');");
  js.eval("console.log('one');", {.name = "one"});
  js.eval("console.log('two');", {.name = "two"});
  js.run();
  EXPECT_THAT(js.trace(), ElementsAre("first", "second", "one", "two"));
}

TEST_F(ImportRoots, AllowNoFileToASourceFromEval) {
  TestRuntime js;
  js.eval("import 'node:timers';\nimport 'file://" + (folder.path() / "plugin/lib/inside.cjs").native() + "';");
  ASSERT_EQ(js.errors().size(), 1U);
  EXPECT_EQ(js.errors()[0].code(), kDenied);
  EXPECT_EQ(js.errors()[0].line(), 2);
}

TEST(SourcesInMemory, ImportOneAnother) {
  TestRuntime js;
  js.add_source("plugin/main.ts", "import { a } from './lib/a'; import b from 'b'; console.log(a as string, b);");
  js.add_source("plugin/lib/a.ts", "import data from '../data.json'; export const a = data.a;");
  js.add_source("plugin/data.json", R"({"a": "a"})");
  js.add_source("b", "module.exports = 'b';");
  js.load("plugin/main.ts");
  EXPECT_THAT(js.trace(), ElementsAre("a b"));
}

TEST(SourcesInMemory, HaveTheirNamesInReports) {
  TestRuntime js;
  js.add_source("Mods://Big Tree?1", "export function fail() {\n  throw new Error('no');\n}");
  js.eval("import { fail } from 'Mods://Big Tree?1'; fail();");
  ASSERT_EQ(js.errors().size(), 1U);
  EXPECT_EQ(js.errors()[0].stack(), "Error: no\n    at fail (Mods://Big Tree?1:2:9)\n    at [eval]:1:43");
}

TEST(SourcesInMemory, KeepTheirOwnLinesWhenTheyShareAName) {
  TestRuntime js;
  js.eval("globalThis.fail = () => { throw new Error('first source'); };");
  js.eval("fail();");
  ASSERT_EQ(js.errors().size(), 1U);
  EXPECT_EQ(js.errors()[0].file(), "[eval]");
  EXPECT_THAT(js.errors()[0].report(), HasSubstr("[eval]:1:33\nglobalThis.fail = "));
}

TEST(Jsx, TheHostNamesTheFactoryUnlessTheProjectDoes) {
  const std::string source = R"(
    const show = (name: string) => (type: string) => console.log(name, type);
    const host = { make: show("host"), Group: "group" }, project = show("project");
    <></>;)";
  const ScratchFolder folder;
  folder.write("main.tsx", source);
  folder.write("tsconfig.json", R"({"compilerOptions": {"jsxFactory": "project"}})");
  Options options = on_clock(Clock::simulated);
  options.jsx = {.factory = "host.make", .fragment = "host.Group"};
  TestRuntime js(options);
  js.add_source("plugin.tsx", source);
  js.load("plugin.tsx");
  js.load(folder.path() / "main.tsx");
  EXPECT_THAT(js.trace(), ElementsAre("host group", "project group"));
}

TEST(Jsx, TheHostMayProvideTheAutomaticRuntime) {
  Options options = on_clock(Clock::simulated);
  options.jsx.import_source = "host:ui";
  TestRuntime js(options);
  js.module("host:ui/jsx-runtime").def("jsx", [](const std::string& type, const Value&) { return "made " + type; });
  js.add_source("plugin.jsx", "export {}; console.log(<label />);");
  js.load("plugin.jsx");
  EXPECT_THAT(js.trace(), ElementsAre("made label"));
}

TEST(Translating, StopDoesNotWaitForIt) {
  std::string source;
  for (int index = 0; index < 40'000; ++index) {
    source += "export const f" + std::to_string(index) + " = (a: number): number => a + 1;\n";
  }
  TestRuntime js;
  // Only a translation that runs to its end finds this fault.
  js.add_source("large.ts", source + "let let;");
  std::jthread stopper;
  js.module("host:test").def("stopSoon", [&] {
    stopper = std::jthread([&js] {
      // Once the translation is under way, as far as that can be known.
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      js.stop();
    });
  });
  js.script("try { require('host:test').stopSoon(); require('large.ts'); } catch { console.log('finished'); }");
  EXPECT_EQ(js.exit_status(), 0);
  EXPECT_THAT(js.trace(), testing::IsEmpty());
  EXPECT_THAT(js.errors(), testing::IsEmpty());

  TestRuntime next;
  next.eval("console.log('the next runtime' as string)");
  EXPECT_THAT(next.trace(), ElementsAre("the next runtime"));
}

TEST(Translating, RuntimesOnManyThreadsEachGetTheirOwn) {
  std::array<std::jthread, 3> threads;
  for (std::size_t index = 0; index < threads.size(); ++index) {
    threads.at(index) = std::jthread([name = std::to_string(index)] {
      for (int life = 0; life < 3; ++life) {
        TestRuntime js;
        js.add_source("a.mjs", "export default 'a" + name + "';");
        js.add_source("b.mjs", "export default 'b" + name + "';");
        js.add_source("main.mjs", "import a from './a.mjs'; import b from './b.mjs'; console.log(a, b);");
        js.load("main.mjs");
        EXPECT_THAT(js.trace(), ElementsAre(std::string("a").append(name).append(" b").append(name)));
      }
    });
  }
}

}  // namespace
}  // namespace tickloop::test
