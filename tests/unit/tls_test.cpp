// What a host's script may do with HTTP and TLS.

#include "scratch_folder.hpp"
#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

TEST(Tls, NeedsTheNetworkToConnectListenOrReadAuthorities) {
  TestRuntime js;
  js.script(R"(
    const [http, https, tls] = ["http", "https", "tls"].map(require);
    const place = { host: "127.0.0.1", port: 1, ca: [] };
    for (const attempt of [() => http.get(place), () => https.get(place), () => tls.connect(place),
                           () => https.createServer().listen(0, "127.0.0.1"),
                           () => tls.getCACertificates("system"), () => tls.getCACertificates("extra")]) {
      try { attempt(); } catch (error) { console.log(error.code); }
    })");
  EXPECT_EQ(js.run(), 0);
  EXPECT_EQ(js.trace(), std::vector<std::string>(6, "ERR_ACCESS_DENIED"));
}

TEST(Tls, OnlyTheHostNamesTheFileOfExtraAuthorities) {
  const ScratchFolder folder;
  const std::string missing = folder.path() / "missing.pem";
  const std::string ask = "console.log(require('tls').getCACertificates('extra').length)";
  Options options = on_clock(Clock::simulated);
  options.network = true;

  // The warning shows that there was an attempt to read it.
  TestRuntime assigning(options);
  assigning.script("process.env.NODE_EXTRA_CA_CERTS = '" + missing + "';" + ask);
  EXPECT_THAT(assigning.trace(), testing::ElementsAre("0"));

  options.environment["NODE_EXTRA_CA_CERTS"] = missing;
  TestRuntime given(options);
  given.script(ask);
  EXPECT_THAT(given.trace(), testing::ElementsAre(testing::HasSubstr("Ignoring extra certs from `" + missing), "0"));
}

}  // namespace
}  // namespace tickloop::test
