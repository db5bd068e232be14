// What embedding costs: a runtime, an idle poll(), and memory over many lives.

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <list>
#include <tickloop/tickloop.hpp>

namespace {

using tickloop::Runtime;

constexpr int kRounds = 7;

/// The least time, over several rounds, that one of `count` repetitions took, in microseconds.
double microseconds_each(int count, const std::function<void()>& action) {
  std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
  for (int round = 0; round < kRounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (int index = 0; index < count; ++index) {
      action();
    }
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count() / count;
}

double resident_megabytes() {
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * getpagesize() / (1 << 20);
}

void row(std::string_view what, double figure, std::string_view unit) {
  fmt::print("| {} | {:.2f} {} |\n", what, figure, unit);
}

void start(Runtime& js) {
  js.module("host:bench").def("add", [](double a, double b) { return a + b; });
  js.eval("import { add } from 'host:bench'; setTimeout((): number => add(1, 2), 1);");
}

void live_once() {
  Runtime js({.clock = tickloop::Clock::simulated});
  start(js);
  js.run();
}

void measure_memory() {
  constexpr int kRuntimes = 100;
  live_once();
  const double before = resident_megabytes();
  std::list<Runtime> runtimes(kRuntimes);
  std::ranges::for_each(runtimes, start);
  row("Memory of a runtime with a plug-in, one of 100", (resident_megabytes() - before) / kRuntimes, "MB");
}

void measure_lives() {
  row("Create and destroy a runtime", microseconds_each(20, [] { const Runtime js; }) / 1000, "ms");
  row("The same, and load a cached plug-in and run it", microseconds_each(20, live_once) / 1000, "ms");
  const auto make_ten = [] { const std::list<Runtime> together(10); };
  row("Create and destroy one of ten that live together", microseconds_each(1, make_ten) / 10'000, "ms");
  const double before = resident_megabytes();
  for (int life = 0; life < 1000; ++life) {
    live_once();
  }
  row("Growth in memory over 1,000 more of those", resident_megabytes() - before, "MB");
}

void measure_polls() {
  constexpr int kCalls = 100'000;
  Runtime js;
  start(js);
  js.eval("setInterval(() => {}, 1e6);");
  row("An idle poll()", microseconds_each(kCalls, [&] { js.poll(); }), "us");
  pollfd watched{.fd = js.fd(), .events = POLLIN};
  row("An idle poll(), once fd() is in use", microseconds_each(kCalls, [&] { js.poll(); }), "us");
  row("For scale: the system's poll(2) on fd()", microseconds_each(kCalls, [&] { poll(&watched, 1, 0); }), "us");
}

}  // namespace

int main() {
  fmt::print("| What | Cost |\n| --- | --- |\n");
  measure_memory();
  measure_lives();
  measure_polls();
}
