// What a script leaves open is closed with it, and the collector's later notice of that must do nothing.

#include "test_runtime.hpp"

namespace tickloop::test {
namespace {

TEST(CollectedFiles, ThoseOfAnEarlierRuntimeDisturbNothing) {
  Options options = on_clock(Clock::real);
  options.readable_folders = {"/"};
  options.expose_gc = true;
  testing::internal::CaptureStderr();
  TestRuntime(options).script(R"(for (let count = 0; count < 50; count++) require("node:fs").opendirSync("/");)");

  TestRuntime js(options);
  js.script("gc(); setTimeout(() => console.log('ended'), 20);");
  EXPECT_EQ(js.run(), 0);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_THAT(js.trace(), testing::ElementsAre("ended"));
}

}  // namespace
}  // namespace tickloop::test
