// fetch and WebSocket under a host's options.

#include <chrono>
#include <string_view>

#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

constexpr std::string_view kFetchFromOwnServer = R"(
  const server = require("node:http").createServer((request, response) => request.pipe(response));
  server.listen(0, "127.0.0.1", async () => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}`, { method: "POST", body: "echo" });
    console.log(typeof WebAssembly, await response.text());
    server.close();
  });)";

TEST(Fetch, NeedsTheNetworkOption) {
  Options granted = on_clock(Clock::simulated);
  granted.network = true;
  TestRuntime server(granted);
  server.script(R"(
    const server = require("node:net").createServer(() => console.log("reached"));
    server.listen(0, "127.0.0.1", () => console.log(server.address().port));)");
  server.poll();

  TestRuntime js;
  js.script("globalThis.port = " + server.trace().at(0));
  js.script(R"(
    (async () => {
      for (const url of [`http://127.0.0.1:${port}`, `https://localhost:${port}`]) {
        const { message, cause } = await fetch(url).catch((error) => error);
        console.log(message, cause.code, cause.message.split("::")[1]);
      }
      const { code } = await new Promise((resolve) => (new WebSocket(`ws://127.0.0.1:${port}`).onclose = resolve));
      console.log(code, await (await fetch("data:,needs none")).text());
    })();)");
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), testing::ElementsAre("fetch failed ERR_ACCESS_DENIED network",
                                               "fetch failed ERR_ACCESS_DENIED network", "1006 needs none"));
  server.poll();
  EXPECT_THAT(server.trace(), testing::IsEmpty());
}

TEST(Fetch, WorksUnderATimeLimitWithoutWebAssembly) {
  Options options = on_clock(Clock::simulated);
  options.network = true;
  options.max_callback_time = std::chrono::seconds(30);
  TestRuntime js(options);
  js.script(kFetchFromOwnServer);
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), testing::ElementsAre("undefined echo"));
}

TEST(Fetch, AnAppImportsItFromScripting) {
  Options options = on_clock(Clock::simulated, Profile::app);
  options.network = true;
  TestRuntime js(options);
  js.script(R"(
    const scripting = require("scripting");
    console.log(["fetch", "AbortController", "AbortSignal"].every((name) => scripting[name] === globalThis[name]));)");
  js.script(kFetchFromOwnServer);
  EXPECT_EQ(js.run(), 0);
  EXPECT_THAT(js.trace(), testing::ElementsAre("true", testing::EndsWith("echo")));
}

}  // namespace
}  // namespace tickloop::test
