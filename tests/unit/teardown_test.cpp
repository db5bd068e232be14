// A runtime may go at any moment, whatever it has under way, and leaves no descriptor and no child behind.

#include <fstream>
#include <random>
#include <set>
#include <thread>

#include "scratch_folder.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;

/// Each kind of work repeats for ever, and calls step() with its name whenever it gets somewhere.
constexpr std::string_view kEveryKindOfWork = R"(
  const { folder, step } = require("host:test");
  const [child, crypto, dgram, fs, http, net, tls, zlib] =
    ["child_process", "crypto", "dgram", "fs", "http", "net", "tls", "zlib"].map(require);
  const host = "127.0.0.1";
  const data = crypto.randomBytes(100_000);
  const repeat = (kind, work) => work((error) => {
    if (error instanceof Error) throw error;
    step(kind);
    repeat(kind, work);
  });
  const serve = (server, kind, ask) =>
    server.listen(0, host, () => repeat(kind, (done) => ask(server.address().port, done)));
  const echo = (socket) => socket.pipe(socket);
  const exchange = (socket, done) => socket.end(data).on("close", done).resume();

  repeat("timer", (done) => setTimeout(done, 1));
  serve(net.createServer(echo), "socket", (port, done) => exchange(net.connect(port, host), done));
  const answer = (request, response) => request.pipe(response);
  serve(http.createServer(answer), "http", (port, done) =>
    http.request({ host, port, method: "POST" }, (response) => response.on("end", done).resume()).end(data));
  serve(http.createServer(answer), "fetch", (port, done) =>
    fetch(`http://${host}:${port}`, { method: "POST", body: data }).then((response) => response.bytes()).then(done));
  const [key, cert] = ["key", "cert"].map((name) => fs.readFileSync(`${folder}/${name}.pem`));
  serve(tls.createServer({ key, cert }, echo), "tls", (port, done) => exchange(tls.connect({ host, port, ca: cert }), done));
  const udp = dgram.createSocket("udp4").on("message", () => step("datagram"));
  udp.bind(0, host, () => setInterval(() => udp.send("ping", udp.address().port, host), 2));

  fs.writeFileSync(`${folder}/data`, data);
  fs.openSync(`${folder}/data`);
  repeat("file", (done) => fs.writeFile(`${folder}/written`, data, done));
  repeat("stream", (done) => fs.createReadStream(`${folder}/data`).on("close", done).resume());
  repeat("handle", (done) => fs.promises.open(`${folder}/data`).then((file) => file.close()).then(done));
  repeat("folder", (done) => fs.opendir(folder, (error, listing) => (error ? done(error) : listing.close(done))));
  fs.watch(folder, () => step("watcher"));
  fs.watchFile(`${folder}/written`, { interval: 1 }, () => {});

  // This one lasts until its input closes.
  const cat = child.spawn("/bin/cat");
  repeat("pipe", (done) => { cat.stdout.once("data", done); cat.stdin.write("."); });
  repeat("child", (done) => child.execFile("/bin/true", done));
  repeat("zlib", (done) => zlib.gzip(data, done));
  repeat("crypto", (done) => crypto.pbkdf2("secret", "salt", 1000, 32, "sha256", done));
  const { port1, port2 } = new MessageChannel();
  port2.on("message", (message) => port2.postMessage(message));
  repeat("port", (done) => port1.once("message", done).postMessage({ size: 1 }));
)";
constexpr std::size_t kKindsOfWork = 16;

enum class Ending { between_turns, inside_a_callback, from_another_thread, after_stop, after_exit, after_an_error };
constexpr int kEndings = 6;

/// Runs the work until `kinds` of its kinds have got somewhere, then for `steps` more, and ends it.
void live_and_end(const ScratchFolder& folder, Ending ending, std::size_t kinds, int steps) {
  Options options = on_clock(Clock::real);
  options.network = options.child_processes = true;
  options.writable_folders = {folder.path()};
  std::set<std::string> seen;
  bool is_time = false;
  auto js = std::make_unique<TestRuntime>(options);
  Function exit = js->script("exports.exit = () => process.exit(7)").get<Function>("exit");
  js->module("host:test").constant("folder", folder.path().native()).def("step", [&](const std::string& kind) {
    seen.insert(kind);
    if (seen.size() < kinds || --steps > 0) return;
    is_time = true;
    if (ending == Ending::inside_a_callback) js.reset();
    if (ending == Ending::after_stop) js->stop();
    if (ending == Ending::after_exit) exit();
    if (ending == Ending::after_an_error) js->script("throw new Error('planned')");
  });
  js->script(kEveryKindOfWork);

  for (const auto limit = std::chrono::steady_clock::now() + 60s; !is_time;) {
    ASSERT_TRUE(js->alive()) << js->errors().at(0).report();
    ASSERT_LT(std::chrono::steady_clock::now(), limit) << "only " << testing::PrintToString(seen);
    if (js->fd_is_readable(1s)) js->poll();
  }
  if (ending == Ending::after_exit) {
    EXPECT_EQ(js->exit_status(), 7);
  } else if (ending == Ending::after_an_error) {
    EXPECT_EQ(js->errors().at(0).message(), "planned");
  } else if (ending == Ending::from_another_thread) {
    std::thread([&] { js.reset(); }).join();
  }
}

using Resources = std::multiset<std::string>;

/// The engine's instance has a descriptor of its own, and waits for the thread's next runtime. This takes it along.
void use_up_the_spare_engine() {
  TestRuntime().script("process.exit()");
}

/// What each descriptor leads to, and every child, whether it is running or a zombie.
Resources resources_of_the_process() {
  namespace fs = std::filesystem;
  Resources resources;
  std::error_code gone;
  for (const auto& entry : fs::directory_iterator("/proc/self/fd")) {
    const std::string target = fs::read_symlink(entry, gone);
    if (!target.starts_with("/proc/")) resources.insert(target);
  }
  for (const auto& task : fs::directory_iterator("/proc/self/task")) {
    std::ifstream children(task.path() / "children");
    for (std::string pid; children >> pid;) {
      resources.insert("child " + pid);
    }
  }
  return resources;
}

/// What the process has that it had not `before`, once work on other threads has had the time to end.
std::vector<std::string> left_behind(const Resources& before) {
  use_up_the_spare_engine();
  std::vector<std::string> left;
  for (const auto limit = std::chrono::steady_clock::now() + 20s; std::chrono::steady_clock::now() < limit;) {
    left.clear();
    std::ranges::set_difference(resources_of_the_process(), before, std::back_inserter(left));
    if (left.empty()) break;
    std::this_thread::sleep_for(2ms);
  }
  return left;
}

TEST(Teardown, AtAnyMomentLeavesNoDescriptorAndNoChild) {
  const ScratchFolder folder;
  const std::string make_certificate =
      "cd '" + folder.path().native() +
      "' && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
      " -subj /CN=tests -addext subjectAltName=IP:127.0.0.1 2>/dev/null";
  ASSERT_EQ(std::system(make_certificate.c_str()), 0);
  // These open what the process keeps for all its runtimes, such as the translator's thread.
  TestRuntime().eval("export {}");
  use_up_the_spare_engine();
  const Resources before = resources_of_the_process();

  // --gtest_random_seed gives other moments.
  const int seed = GTEST_FLAG_GET(random_seed);
  std::mt19937 random(seed);
  for (int life = 0; life < 2 * kEndings; ++life) {
    const auto ending = static_cast<Ending>(life % kEndings);
    // The first lives end while work is still being set up.
    const std::size_t kinds = life < kEndings ? random() % kKindsOfWork : kKindsOfWork;
    const int steps = static_cast<int>(random() % 60);
    SCOPED_TRACE(testing::Message() << "seed " << seed << ", life " << life);
    ASSERT_NO_FATAL_FAILURE(live_and_end(folder, ending, kinds, steps));
    ASSERT_THAT(left_behind(before), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace tickloop::test
