// What a host sees of a script's files and watchers.

#include <fcntl.h>
#include <sys/stat.h>

#include <thread>

#include "io/descriptor.hpp"
#include "scratch_folder.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

/// A script whose current folder is a scratch folder that it may write to.
class Files : public testing::Test {
 protected:
  std::unique_ptr<TestRuntime> start(Clock clock, std::string_view source) {
    Options options = on_clock(clock);
    options.writable_folders = {scratch.path()};
    auto js = std::make_unique<TestRuntime>(options);
    js->script(("const fs = require('fs'); process.chdir('" + scratch.path().string() + "');").append(source));
    return js;
  }

  /// The files beneath the folder that the process has open, and its watches there.
  [[nodiscard]] std::vector<std::string> in_use() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
      std::error_code gone;
      const std::filesystem::path target = std::filesystem::read_symlink(entry, gone);
      if (target.parent_path() == scratch.path()) names.push_back(target.filename());
      std::ifstream details("/proc/self/fdinfo" / entry.path().filename());
      for (std::string line; std::getline(details, line);) {
        if (line.starts_with("inotify wd:") && watches_scratch(line)) names.emplace_back("a watch");
      }
    }
    std::ranges::sort(names);
    return names;
  }

  /// The engine may have watches of its own, on the system's time zone.
  [[nodiscard]] bool watches_scratch(const std::string& line) const {
    const ino_t watched = std::stoull(line.substr(line.find(" ino:") + 5), nullptr, 16);
    return std::ranges::any_of(std::filesystem::recursive_directory_iterator(scratch.path()), [&](const auto& entry) {
      struct stat status{};
      return stat(entry.path().c_str(), &status) == 0 && status.st_ino == watched;
    });
  }

  static bool comes_true(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 2000 && !condition(); ++tries)
      std::this_thread::sleep_for(5ms);
    return condition();
  }

  ScratchFolder scratch;
};

constexpr std::string_view kOpensEverything = R"(
  fs.mkdirSync("folder/inner", { recursive: true });
  fs.openSync("number", "w");
  globalThis.kept = [fs.opendirSync("folder"), fs.createWriteStream("stream")];
  fs.promises.open("handle", "w").then((handle) => kept.push(handle));
  fs.watch("folder", { recursive: true }).unref();
  const timer = setTimeout(() => {}, 1000);)";

TEST_F(Files, CloseHoweverTheScriptEnds) {
  const std::map<std::string, std::function<void(std::unique_ptr<TestRuntime>&)>> endings{
      {"out of work", [](auto& js) { js->run(); }},
      {"exit", [](auto& js) { js->script("setImmediate(process.exit)"), js->run(); }},
      {"error", [](auto& js) { js->script("setImmediate(() => missing)"), js->run(); }},
      {"stopped", [](auto& js) { js->stop(), js->poll(); }},
      {"destroyed", [](auto& js) { js.reset(); }},
  };
  for (const auto& [name, end] : endings) {
    SCOPED_TRACE(name);
    auto js = start(Clock::simulated, kOpensEverything);
    js->poll();
    EXPECT_THAT(in_use(), ElementsAre("a watch", "a watch", "folder", "handle", "number", "stream"));
    end(js);
    EXPECT_THAT(in_use(), IsEmpty());
  }
}

TEST_F(Files, RequestsThatOutliveTheRuntimeLeaveNothingOpen) {
  scratch.write("file", "contents");
  start(Clock::real, "for (let count = 0; count < 200; count++) fs.open('file', () => {});").reset();
  EXPECT_TRUE(comes_true([&] { return in_use().empty(); }));
}

TEST_F(Files, AReadThatWaitsOnAPipeEndsWithTheScript) {
  const std::filesystem::path pipe = scratch.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  auto js = start(Clock::simulated, "fs.read(fs.openSync('pipe', 'r+'), () => console.log('read'));");
  js->poll();
  EXPECT_THAT(in_use(), ElementsAre("pipe"));
  js.reset();
  EXPECT_TRUE(comes_true([&] { return in_use().empty(); }));
}

TEST_F(Files, AChangeWakesTheHostsDescriptor) {
  const auto js = start(Clock::real, "fs.watch('.', (type, name) => console.log(type, name));");
  ASSERT_TRUE(js->goes_quiet());
  std::filesystem::create_directory(scratch.path() / "new");
  ASSERT_TRUE(js->fd_is_readable(10s));
  js->poll();
  EXPECT_THAT(js->trace(), ElementsAre("rename new"));
}

TEST_F(Files, TheCurrentFolderAndTheMaskAreTheScriptsOwn) {
  const std::filesystem::path hosts_folder = std::filesystem::current_path();
  const mode_t hosts_mask = umask(S_IWGRP | S_IWOTH);
  const auto js = start(Clock::simulated, "process.umask(0); fs.writeFileSync('file', '');");
  EXPECT_EQ(std::filesystem::status(scratch.path() / "file").permissions(), std::filesystem::perms{DEFFILEMODE});
  EXPECT_EQ(std::filesystem::current_path(), hosts_folder);
  EXPECT_EQ(umask(hosts_mask), S_IWGRP | S_IWOTH);
}

}  // namespace
}  // namespace tickloop::test
