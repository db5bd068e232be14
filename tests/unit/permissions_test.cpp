// A host's script reaches only what Options grant, through every native function. native_guards.hpp has the list.

#include <fcntl.h>
#include <sys/stat.h>

#include <map>
#include <set>
#include <sstream>

#include "io/descriptor.hpp"
#include "native_guards.hpp"
#include "runtime/core.hpp"
#include "scratch_folder.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kDenied = "ERR_ACCESS_DENIED";

std::set<std::string> words_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Each function and class that a binding declares, as "binding.name".
std::set<std::string> declared_natives() {
  const std::set<std::string> self_contained = words_of(kSelfContainedBindings);
  std::istringstream lines(runtime::Core({}).declare_bindings());
  std::set<std::string> natives;
  std::string binding;
  for (std::string line; std::getline(lines, line);) {
    const auto word_after = [&](std::string_view start) {
      const std::size_t found = line.find(start);
      if (found == std::string::npos) return std::string();
      const std::size_t from = found + start.size();
      return line.substr(from, line.find_first_of("(\" ", from) - from);
    };
    if (line.starts_with("declare module")) binding = word_after("native:");
    std::string name = word_after(" function ") + word_after(" class ");
    if (name.ends_with("Later")) name.resize(name.size() - std::string_view("Later").size());
    if (!name.empty() && !self_contained.contains(binding)) natives.insert((binding + '.').append(name));
  }
  return natives;
}

/// A script that may write to "writable" and read "readable". It has no leave for "outside" or "writable-not".
class Permissions : public testing::Test {
 protected:
  Permissions() { lay_out(); }

  [[nodiscard]] std::string at(const std::string& name) const { return scratch_.path() / name; }

  void lay_out() const {
    for (const std::string folder : {"writable", "readable", "outside", "writable-not"}) {
      std::filesystem::remove_all(at(folder));
      scratch_.write(folder + "/file", "A=1");
      std::filesystem::create_directory(at(folder + "/folder"));
      std::filesystem::create_symlink("file", at(folder + "/link"));
    }
    scratch_.write("writable/own", "own");
    std::filesystem::create_symlink("../outside", at("writable/door"));
    std::filesystem::create_symlink(at("outside"), at("writable/absolute-door"));
    for (const std::string name : {"file", "folder", "new"}) {
      std::filesystem::create_symlink("../outside/" + name, at("writable/to-" + name));
    }
  }

  /// Of all that the script must not change. Any change to a file moves its status time.
  [[nodiscard]] std::map<std::string, std::string> guarded_files() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch_.path())) {
      struct stat status{};
      if (entry.path() == at("writable") || entry.path().string().starts_with(at("writable/"))) continue;
      lstat(entry.path().c_str(), &status);
      files[entry.path()] = testing::PrintToString(
          std::tuple(status.st_mode, status.st_size, status.st_nlink, status.st_mtime, status.st_ctim.tv_nsec));
    }
    return files;
  }

  [[nodiscard]] Options granting() const {
    Options options = on_clock(Clock::simulated);
    options.readable_folders = {at("readable")};
    options.writable_folders = {at("writable")};
    options.print_warnings = false;  // Some calls leave a FileHandle open, and the collector says so at any moment.
    return options;
  }

  /// Makes the call in one form, for each of some expressions. Gives "ok" or the error's code for each, and its
  /// message.
  std::vector<std::string> outcomes(TestRuntime& js, std::string_view call, bool is_sync, const std::string& subjects,
                                    bool with_message = false) const {
    std::ostringstream source;
    source << std::boolalpha << "const fs = require('fs'), own = '" << at("writable/own") << "';"
           << "const $ = (name, ...args) => " << is_sync
           << " ? fs[`${name}Sync`](...args) : require('util').promisify(fs[name])(...args);"
           << "const attempt = async (it) => " << call << ";"
           << "const failed = (error) => " << with_message << " ? `${error.code} ${error.message}` : error.code;"
           << "(async () => { for (const it of [" << subjects << "])"
           << "  console.log(await attempt(it).then(() => 'ok', failed)); })();";
    js.script(source.str());
    js.run();
    EXPECT_THAT(js.errors(), IsEmpty());
    return js.trace();
  }

  [[nodiscard]] std::string paths(const std::vector<std::string>& starts, std::string_view name) const {
    std::string list;
    for (const std::string& start : starts)
      list.append("'").append(at(start)).append(name).append("',");
    return list;
  }

  /// Calls `check` with each row that has one of those guards, and each form.
  static void for_each_row(const std::set<Guard>& guards,
                           const std::function<void(const GuardedNatives&, bool)>& check) {
    for (const GuardedNatives& row : kGuardedNatives) {
      if (!guards.contains(row.guard)) continue;
      SCOPED_TRACE(row.call);
      check(row, true);
      if (row.call.starts_with('$')) check(row, false);
    }
  }

  static inline const std::set<Guard> kPathGuards{Guard::reads_target, Guard::reads_entry, Guard::writes_target,
                                                  Guard::writes_entry};

 private:
  ScratchFolder scratch_;
};

TEST_F(Permissions, TheListNamesEveryNativeFunctionThatReachesOutside) {
  std::set<std::string> listed;
  for (const GuardedNatives& row : kGuardedNatives) {
    for (const std::string& name : words_of(row.names))
      listed.insert(std::string(row.binding) + '.' + name);
  }
  EXPECT_THAT(declared_natives(), testing::ContainerEq(listed)) << "Say what guards it, in native_guards.hpp.";
}

TEST_F(Permissions, AScriptGetsNoFileByDefault) {
  TestRuntime js;
  for_each_row(kPathGuards, [&](const GuardedNatives& row, bool is_sync) {
    EXPECT_THAT(outcomes(js, row.call, is_sync, paths({"writable/"}, row.subject)), ElementsAre(kDenied));
  });
}

TEST_F(Permissions, NeitherDotsNorLinksLeadOutOfAGrantedFolder) {
  TestRuntime js(granting());
  const auto before = guarded_files();
  for_each_row(kPathGuards, [&](const GuardedNatives& row, bool is_sync) {
    // "missing" shows that the error does not tell what exists outside.
    std::vector<std::string> starts{"outside/",
                                    "outside/missing/",
                                    "writable-not/",
                                    "writable/../outside/",
                                    "writable/door/",
                                    "writable/absolute-door/",
                                    "writable/folder/../../outside/"};
    if (row.guard == Guard::reads_target || row.guard == Guard::writes_target) starts.emplace_back("writable/to-");
    if (row.guard == Guard::writes_target || row.guard == Guard::writes_entry) starts.emplace_back("readable/");
    EXPECT_THAT(outcomes(js, row.call, is_sync, paths(starts, row.subject)),
                testing::AllOf(testing::SizeIs(starts.size()), Each(kDenied)));
  });
  EXPECT_EQ(guarded_files(), before);
}

TEST_F(Permissions, EveryOperationWorksInAGrantedFolder) {
  TestRuntime js(granting());
  for_each_row(kPathGuards, [&](const GuardedNatives& row, bool is_sync) {
    const bool only_reads = row.guard == Guard::reads_target || row.guard == Guard::reads_entry;
    lay_out();
    EXPECT_THAT(outcomes(js, row.call, is_sync, paths({only_reads ? "readable/" : "writable/"}, row.subject)),
                ElementsAre("ok"));
  });
}

TEST_F(Permissions, TheHostsDescriptorsAreNotTheScripts) {
  TestRuntime js(granting());
  const io::Descriptor hosts(open(at("outside/file").c_str(), O_RDWR), "open");  // NOLINT(android-cloexec-open)
  const auto before = guarded_files();
  for_each_row({Guard::uses_descriptor, Guard::changes_descriptor}, [&](const GuardedNatives& row, bool is_sync) {
    EXPECT_THAT(outcomes(js, row.call, is_sync, std::to_string(hosts.get())), ElementsAre("EBADF"));
  });
  EXPECT_GE(fcntl(hosts.get(), F_GETFD), 0);
  EXPECT_EQ(guarded_files(), before);
}

TEST_F(Permissions, ADescriptorChangesOnlyAFileThatIsWritable) {
  TestRuntime js(granting());
  const auto before = guarded_files();
  const std::string descriptors = "fs.openSync('" + at("readable/file") + "'), fs.openSync(own, 'r+')";
  for_each_row({Guard::changes_descriptor}, [&](const GuardedNatives& row, bool is_sync) {
    EXPECT_THAT(outcomes(js, row.call, is_sync, descriptors), ElementsAre(testing::AnyOf(kDenied, "EBADF"), "ok"));
  });
  EXPECT_EQ(guarded_files(), before);
}

TEST_F(Permissions, WhatNeedsAnOptionNamesIt) {
  TestRuntime js(granting());
  for_each_row({Guard::option}, [&](const GuardedNatives& row, bool is_sync) {
    EXPECT_THAT(outcomes(js, row.call, is_sync, "0", true),
                ElementsAre(testing::AllOf(testing::StartsWith(kDenied), testing::EndsWith(row.subject))));
  });
}

TEST_F(Permissions, WhatWalksATreeStopsAtLinksThatLeadOut) {
  TestRuntime js(granting());
  const auto before = guarded_files();
  const auto outcome = [&](std::string_view call) { return outcomes(js, call, true, paths({"writable"}, "")); };
  EXPECT_THAT(outcome("console.log(fs.readdirSync(it, { recursive: true }).filter((name) => name.includes('/')))"),
              ElementsAre("[]", "ok"));
  EXPECT_THAT(outcome("console.log(fs.globSync('*/*', { cwd: it, followSymlinks: true }))"), ElementsAre("[]", "ok"));
  EXPECT_THAT(outcome("fs.cpSync(`${it}/door`, `${it}/copy`, { recursive: true, dereference: true })"),
              ElementsAre(kDenied));
  EXPECT_THAT(outcome("{ process.chdir(it); fs.readFileSync('../outside/file'); }"), ElementsAre(kDenied));
  EXPECT_THAT(outcome("{ fs.renameSync(`${it}/door`, `${it}/folder/door`); fs.symlinkSync('../../outside', "
                      "`${it}/folder/exit`); fs.rmSync(`${it}/folder`, { recursive: true }); }"),
              ElementsAre("ok"));
  EXPECT_THAT(outcome("fs.rmSync(it, { recursive: true })"), ElementsAre(kDenied));
  EXPECT_EQ(guarded_files(), before);
}

}  // namespace
}  // namespace tickloop::test
