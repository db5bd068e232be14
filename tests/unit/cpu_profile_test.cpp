#include "diagnostics/cpu_profile.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

namespace tickloop::diagnostics {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(CpuProfile, ASampleOnTheWayIntoAFunctionGoesToItsCaller) {
  const std::string file = testing::TempDir() + "entering-" + std::to_string(getpid()) + ".cpuprofile";
  CpuProfile profile(file, [](const CpuProfile::Position& position) { return position; });
  profile.add_samples(R"({"sources": [{"sourceID": 1, "url": "a.js"}], "traces": [{"timestamp": 0, "frames": [
    {"sourceID": 1, "name": "entered", "location": "#<nil>:None:<nil>", "line": 4294967295, "column": 4294967295},
    {"sourceID": 1, "name": "caller", "location": "#AbCdEf:LLInt:bc#4", "line": 3, "column": 1}]}]})");
  profile.close();

  std::ostringstream written;
  written << std::ifstream(file).rdbuf();
  std::filesystem::remove(file);
  EXPECT_THAT(written.str(), HasSubstr(R"("positionTicks":[{"line":3,"ticks":1}])"));
  EXPECT_THAT(written.str(), Not(HasSubstr("entered")));
}

}  // namespace
}  // namespace tickloop::diagnostics
