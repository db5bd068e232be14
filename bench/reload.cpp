// Reloading a plug-in that has just been edited, and stopping a runtime in the middle of a large translation.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <thread>
#include <tickloop/tickloop.hpp>
#include <vector>

namespace {

using Stopwatch = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr int kEdits = 31;

constexpr std::string_view kPlugin = R"(
import { log } from "host:game";

interface Enemy { name: string; health: number; position: [number, number] }
enum State { Idle, Hunting }

class Wave {
  private state = State.Idle;
  readonly enemies: Enemy[] = [];

  constructor(private readonly size: number) {}

  async spawn(): Promise<void> {
    for (let index = 0; index < this.size; index++) {
      this.enemies.push({ name: `enemy ${index}`, health: 100, position: [index, 0] });
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    this.state = State.Hunting;
  }

  move(seconds: number): void {
    if (this.state === State.Idle) return;
    for (const enemy of this.enemies) enemy.position[1] += seconds;
  }
}

const wave = new Wave(10);
wave.spawn().catch((error: Error) => log(error.message));
export const update = (seconds: number): void => wave.move(seconds);
)";

/// From the old runtime's end to the first call into the new one.
double reload(std::unique_ptr<tickloop::Runtime>& js, const std::filesystem::path& file) {
  const auto start = Stopwatch::now();
  js.reset();
  js = std::make_unique<tickloop::Runtime>();
  js->module("host:game").def("log", [](const std::string&) {});
  js->load(file).call("update", 0.016);
  return Milliseconds(Stopwatch::now() - start).count();
}

void measure_reloads(const std::filesystem::path& file) {
  std::unique_ptr<tickloop::Runtime> js;
  std::vector<double> edited;
  std::vector<double> unchanged;
  for (int edit = 0; edit <= kEdits; ++edit) {
    std::ofstream(file) << kPlugin << "export const version = " << edit << ";\n";
    edited.push_back(reload(js, file));
    unchanged.push_back(reload(js, file));
  }
  fmt::print("| The process's first load | {:.1f} ms |\n", edited.front());
  fmt::print("| Reload after the first edit | {:.1f} ms |\n", edited[1]);
  std::ranges::sort(edited);
  std::ranges::sort(unchanged);
  fmt::print("| Reload after an edit, the median of {} | {:.1f} ms |\n", kEdits, edited[kEdits / 2]);
  fmt::print("| Reload with no edit | {:.1f} ms |\n", unchanged[kEdits / 2]);
}

void measure_stop(const std::filesystem::path& file) {
  std::ofstream source(file);
  for (int index = 0; index < 100'000; ++index) {
    source << "export const f" << index << " = (a: number): number => a + 1;\n";
  }
  source.close();

  auto js = std::make_unique<tickloop::Runtime>();
  Stopwatch::time_point stopped;
  std::thread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    stopped = Stopwatch::now();
    js->stop();
  });
  js->load(file);
  stopper.join();
  js.reset();
  fmt::print("| From stop() to the runtime's end, while 5 MB of TypeScript is translated | {:.1f} ms |\n",
             Milliseconds(Stopwatch::now() - stopped).count());
}

}  // namespace

int main() {
  std::string folder = std::filesystem::temp_directory_path() / "tickloop-reload-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return EXIT_FAILURE;
  setenv("XDG_CACHE_HOME", folder.c_str(), 1);
  fmt::print("| What | Time |\n| --- | --- |\n");
  measure_reloads(folder + "/plugin.ts");
  measure_stop(folder + "/large.ts");
  std::filesystem::remove_all(folder);
}
