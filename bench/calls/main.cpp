// What a call costs in each direction: tickloop beside its engine's plain C API, Lua and QuickJS.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <limits>
#include <stdexcept>
#include <vector>

#include "contender.hpp"

namespace {

constexpr int kRounds = 9;
constexpr int kCalls = 100'000;

constexpr std::array<std::pair<Work, const char*>, 7> kRows{{
    {Work::add, "Script calls the host with two numbers"},
    {Work::measure, "The same with a short string"},
    {Work::method, "Script calls a method of a C++ object"},
    {Work::call, "The host calls script with two numbers"},
    {Work::call_by_name, "The same, by the function's name"},
    {Work::small_array, "The host passes 1,000 shared floats"},
    {Work::large_array, "The same with 10,000,000"},
}};

double processor_nanoseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

/// The best time of each contender for one call. They take turns, so that a slow spell falls on all.
std::vector<double> race(const std::vector<Contender>& contenders, Work work) {
  std::vector<double> best(contenders.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < kRounds; ++round) {
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      const double start = processor_nanoseconds();
      const double counted = contenders[index].works.at(work)(kCalls);
      best[index] = std::min(best[index], (processor_nanoseconds() - start) / kCalls);
      if (counted != kCalls) throw std::runtime_error(contenders[index].name + " gave a wrong result");
    }
  }
  return best;
}

}  // namespace

int main() {
  // tickloop comes first, since the engine's options are fixed by its first use.
  const std::vector contenders{with_tickloop(), with_c_api(), with_lua(), with_quickjs()};
  fmt::print("| Nanoseconds |");
  for (const Contender& contender : contenders) {
    fmt::print(" {} |", contender.name);
  }
  fmt::print(" tickloop / C API |\n| --- | --- | --- | --- | --- | --- |\n");
  for (const auto& [work, title] : kRows) {
    const std::vector<double> times = race(contenders, work);
    fmt::print("| {} |", title);
    for (const double time : times) {
      fmt::print(" {:.0f} |", time);
    }
    fmt::print(" {:.2f} |\n", times[0] / times[1]);
  }
}
