// What a host sees of a script's sockets, standard input and signals.

#include <arpa/inet.h>
#include <sys/socket.h>

#include <csignal>
#include <system_error>

#include "io/descriptor.hpp"
#include "open_descriptors.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view kEchoServer = R"(
  const server = require("node:net").createServer((socket) => socket.on("data", (data) => console.log(`${data}`)));
  server.listen(0, "127.0.0.1", () => console.log(server.address().port));)";

Options with_io() {
  Options options = on_clock(Clock::real);
  options.network = true;
  options.signals = true;
  return options;
}

/// Polls as a host does, only when fd() says to, until the script logs something.
std::vector<std::string> next_trace(TestRuntime& js) {
  std::vector<std::string> trace = js.trace();
  while (trace.empty() && js.fd_is_readable(10s)) {
    js.poll();
    trace = js.trace();
  }
  return trace;
}

class Client {
 public:
  explicit Client(const std::string& port) {
    const sockaddr_in address{.sin_family = AF_INET,
                              .sin_port = htons(static_cast<std::uint16_t>(std::stoi(port))),
                              .sin_addr = {htonl(INADDR_LOOPBACK)}};
    connected_ = connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  }

  [[nodiscard]] bool connected() const { return connected_; }
  /// Returns whether the system had room for any of it.
  bool send(std::string_view text) { return ::send(socket_.get(), text.data(), text.size(), MSG_DONTWAIT) > 0; }
  bool sees_the_end() {
    pollfd watched{.fd = socket_.get(), .events = POLLRDHUP};
    return TEMP_FAILURE_RETRY(::poll(&watched, 1, 10'000)) == 1;
  }

 private:
  io::Descriptor socket_{socket(AF_INET, SOCK_STREAM, 0), "socket"};
  bool connected_ = false;
};

TEST(Io, AScriptGetsNoneUnlessItsHostTurnsItOn) {
  TestRuntime js;
  js.script(R"(
    const net = require("node:net");
    const report = (error) => console.log(error.code, error.message.split("::")[1]);
    for (const attempt of [() => net.connect(1, "localhost"), () => net.createServer().listen(0, "localhost"),
                           () => net.connect("/no/such/socket"), () => process.kill(process.pid, 0)]) {
      try { attempt(); } catch (error) { report(error); }
    }
    process.stdin.on("error", report).resume();
    process.on("SIGUSR2", () => {});)");
  EXPECT_EQ(std::signal(SIGUSR2, SIG_DFL), SIG_DFL);
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(),
              ElementsAre("ERR_ACCESS_DENIED network", "ERR_ACCESS_DENIED network", "ERR_ACCESS_DENIED network",
                          "ERR_ACCESS_DENIED signals", "ERR_ACCESS_DENIED standard_input"));
}

TEST(Io, ConnectionsAndDataWakeTheHostsDescriptor) {
  TestRuntime js(with_io());
  js.script(kEchoServer);
  const std::string port = next_trace(js).at(0);
  ASSERT_TRUE(js.goes_quiet());
  Client client(port);
  for (const char* word : {"one", "two"}) {
    ASSERT_TRUE(client.send(word));
    EXPECT_THAT(next_trace(js), ElementsAre(word));
    EXPECT_TRUE(js.goes_quiet());
  }
  EXPECT_TRUE(js.alive());
}

TEST(Io, LookupsWritesAndClosingWakeTheHostsDescriptor) {
  TestRuntime js(with_io());
  js.script(R"(
    const net = require("node:net");
    const server = net.createServer((socket) => socket.resume()).listen(0, "localhost", () => {
      const client = net.connect(server.address().port, "localhost").end(Buffer.alloc(2e7));
      client.on("close", () => server.close(() => console.log("closed")));
    });)");
  EXPECT_THAT(next_trace(js), ElementsAre("closed"));
  EXPECT_TRUE(js.goes_quiet());
  EXPECT_FALSE(js.alive());
}

TEST(Io, ASuspendedScriptLeavesItsInputWithTheSystem) {
  TestRuntime js(with_io());
  js.script(kEchoServer);
  Client client(next_trace(js).at(0));
  ASSERT_TRUE(client.send("hello"));
  ASSERT_THAT(next_trace(js), ElementsAre("hello"));

  js.suspend();
  const std::string block(60'000, 'x');
  int blocks = 0;
  for (; blocks < 2'000 && client.send(block); ++blocks) {
    js.poll();
  }
  EXPECT_LT(blocks, 2'000);
  EXPECT_TRUE(js.goes_quiet());
  EXPECT_THAT(js.trace(), IsEmpty());
  js.resume();
  EXPECT_FALSE(next_trace(js).empty());
}

TEST(Io, EverythingClosesWhenTheScriptEnds) {
  TestRuntime js(with_io());
  js.script(kEchoServer);
  const std::string port = next_trace(js).at(0);
  Client client(port);
  ASSERT_TRUE(client.send("hello"));
  ASSERT_THAT(next_trace(js), ElementsAre("hello"));
  js.stop();
  EXPECT_TRUE(client.sees_the_end());
  EXPECT_FALSE(Client(port).connected());
}

TEST(Io, ARuntimeDestroyedInTheMiddleOfEverythingLeavesNoDescriptor) {
  const auto live = [] {
    TestRuntime js(with_io());
    js.script(R"(
      const net = require("node:net");
      process.on("SIGUSR2", () => {});
      const server = net.createServer({ pauseOnConnect: true }, (socket) => {
        socket.end(Buffer.alloc(3e7));
        net.connect(server.address().port, "localhost");
        net.connect(server.address().port, "127.0.0.1");
        console.log("busy");
      }).listen(0, "127.0.0.1", () => net.connect(server.address().port, "127.0.0.1").pause());)");
    EXPECT_THAT(next_trace(js), ElementsAre("busy"));
  };
  live();
  const auto after_first = test::open_descriptors();
  for (int more = 0; more < 4; ++more) {
    live();
  }
  EXPECT_LE(test::open_descriptors_settling_to(after_first), after_first);
}

TEST(Io, AScriptThatIsGivenMoreFindsItsOldServerClosed) {
  TestRuntime js(with_io());
  js.script(R"(
    globalThis.server = require("node:net").createServer().unref();
    server.listen(0, "127.0.0.1", () => console.log(server.address().port));)");
  js.run();
  EXPECT_FALSE(Client(js.trace().at(0)).connected());
  js.script(R"(server.ref().close(() => console.log("closed"));)");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), ElementsAre("closed"));
}

TEST(Signals, WakeTheHostWhichThenGetsItsOwnActionBack) {
  std::signal(SIGUSR2, SIG_IGN);
  TestRuntime js(with_io());
  js.script(R"(process.on("SIGUSR2", console.log);)");
  EXPECT_FALSE(js.alive());
  ASSERT_TRUE(js.goes_quiet());

  std::raise(SIGUSR2);
  EXPECT_THAT(next_trace(js), ElementsAre("SIGUSR2 12"));
  js.stop();
  EXPECT_EQ(std::signal(SIGUSR2, SIG_DFL), SIG_IGN);
}

TEST(Io, ASignalGetsItsActionBackWhicheverRuntimeGoesLast) {
  std::signal(SIGUSR2, SIG_IGN);
  TestRuntime old_plugin(with_io());
  TestRuntime new_plugin(with_io());
  old_plugin.script(R"(process.on("SIGUSR2", console.log);)");
  new_plugin.script(R"(process.on("SIGUSR2", console.log);)");
  old_plugin.stop();
  new_plugin.stop();
  EXPECT_EQ(std::signal(SIGUSR2, SIG_DFL), SIG_IGN);
}

}  // namespace
}  // namespace tickloop::test
