// Counts the runs to the first failure of each script, for the search and for uniform random choice.
//
//     search SEEDS MOST_RUNS SCRIPT...

#include <fmt/format.h>

#include <algorithm>
#include <tickloop/tickloop.hpp>

#include "runtime/explorer.hpp"

namespace {

using namespace tickloop::schedules;

constexpr std::chrono::milliseconds kMaxDelay{100};

/// One to three disturbances, each of any event of the undisturbed run, of any kind that it can have, and of any
/// length.
class UniformChoice final : public Strategy {
 public:
  explicit UniformChoice(std::uint64_t seed) : random_(seed) {}

  void learn(const RunLog& log) override {
    if (events_.empty()) events_ = log.events;
  }

  std::optional<Disturbances> next() override {
    Disturbances disturbances(1 + random_.below(3));
    std::ranges::generate(disturbances, [this] { return disturb(events_.at(random_.below(events_.size()))); });
    return disturbances;
  }

 private:
  Disturbance disturb(const Event& event) {
    const auto millis = static_cast<std::uint32_t>(1 + random_.below(kMaxDelay.count()));
    Disturbances choices;
    if (can_be_delayed(event.point.kind)) choices.push_back({Action::delay, event.point, millis});
    if (event.size > 1) {
      choices.push_back({Action::delay, event.point});
      choices.back().point.offset += static_cast<std::uint32_t>(1 + random_.below(event.size - 1));
    }
    if (event.calls_script || choices.empty()) {
      choices.push_back({random_.below(2) == 0 ? Action::stall_before : Action::stall_after, event.point, millis});
    }
    return choices[random_.below(choices.size())];
  }

  Random random_;
  std::vector<Event> events_;
};

/// One more than `most_runs` if none fails.
std::uint64_t runs_to_failure(const std::string& script, Strategy& strategy, std::uint64_t most_runs) {
  struct Failed {};
  std::uint64_t runs = 0;
  const tickloop::Program program = [&](tickloop::Runtime& js) {
    ++runs;
    js.load(script);
    if (js.run() != 0) throw Failed();  // Shrinking is not what is measured.
    return 0;
  };
  tickloop::Options options{.environment = {{"PATH", "/usr/bin:/bin"}},
                            .writable_folders = {"/"},
                            .child_processes = true,
                            .network = true,
                            .explore = {.runs = most_runs, .max_delay = kMaxDelay}};
  try {
    tickloop::runtime::Explorer(std::move(options), program).explore(strategy);
    return most_runs + 1;
  } catch (const Failed&) {
    return runs;
  }
}

struct Tally {
  std::uint64_t most_runs;
  std::size_t found = 0;
  std::size_t tried = 0;

  /// The median and the worst, as two cells.
  std::string add(std::vector<std::uint64_t> runs) {
    std::ranges::sort(runs);
    found += static_cast<std::size_t>(std::ranges::upper_bound(runs, most_runs) - runs.begin());
    tried += runs.size();
    const auto cell = [&](std::uint64_t count) { return count > most_runs ? "missed" : fmt::to_string(count); };
    return fmt::format("{} | {}", cell(runs[runs.size() / 2]), cell(runs.back()));
  }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    fmt::print(stderr, "usage: search SEEDS MOST_RUNS SCRIPT...\n");
    return EXIT_FAILURE;
  }
  const std::uint64_t seeds = std::max(std::stoul(argv[1]), 1UL);
  const std::uint64_t most_runs = std::stoul(argv[2]);
  Tally aimed{most_runs};
  Tally uniform{most_runs};
  fmt::print("| Runs to the first failure | Search, median | Worst | Uniform random, median | Worst |\n");
  fmt::print("| --- | --- | --- | --- | --- |\n");
  for (const std::filesystem::path script : std::span(argv + 3, argv + argc)) {
    std::vector<std::uint64_t> aimed_runs;
    std::vector<std::uint64_t> uniform_runs;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
      Search search(kMaxDelay, seed);
      UniformChoice choice(seed);
      aimed_runs.push_back(runs_to_failure(script, search, most_runs));
      uniform_runs.push_back(runs_to_failure(script, choice, most_runs));
    }
    fmt::print("| {} | {} | {} |\n", script.stem().stem().native(), aimed.add(aimed_runs), uniform.add(uniform_runs));
    std::fflush(stdout);
  }
  fmt::print("\nWithin {} runs, the search succeeded {} times in {}, and uniform random choice {} times.\n", most_runs,
             aimed.found, aimed.tried, uniform.found);
}
