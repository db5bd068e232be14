// A game's frame loop. Pausing the game pauses its script, and a reload hands the old plug-in's state to the new one.

#include <iostream>
#include <tickloop/tickloop.hpp>

using namespace std::chrono_literals;

namespace {

struct Position {
  double x;
  double y;
};

}  // namespace

template <>
struct tickloop::Convert<Position> {
  static Position from(const Value& value) { return {value.get<double>("x"), value.get<double>("y")}; }
  static Value to(const Position& position) { return Value::Object{{"x", position.x}, {"y", position.y}}; }
};

namespace {

class Plugin {
 public:
  Plugin(const std::filesystem::path& file, const int& frame) : exports_(start(file, frame)) {}

  void step(std::chrono::milliseconds elapsed) {
    js_.advance(elapsed);
    js_.poll(2ms);  // What does not fit in the budget runs in the next frame.
  }

  [[nodiscard]] tickloop::Value save() const { return exports_.call("save"); }
  void restore(const tickloop::Value& state) const { exports_.call<void>("restore", state); }

 private:
  tickloop::Exports start(const std::filesystem::path& file, const int& frame) {
    const auto spawn = [&frame](std::string_view name, Position place) {
      std::cout << "frame " << frame << ": " << name << " at " << place.x << ", " << place.y << '\n';
    };
    js_.module("host:world").def("spawn", spawn, {"name", "place"}).constant("origin", Position{8, 4});
    return js_.load(file);
  }

  tickloop::Runtime js_{
      {.profile = tickloop::Profile::app, .max_callback_time = 50ms, .clock = tickloop::Clock::manual}};
  tickloop::Exports exports_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::filesystem::path file = argc > 1 ? argv[1] : "waves.ts";
  int frame = 0;
  auto plugin = std::make_unique<Plugin>(file, frame);

  for (frame = 1; frame <= 100; ++frame) {
    const bool paused = frame > 25 && frame <= 75;
    if (!paused) plugin->step(20ms);
    if (frame != 85) continue;

    try {
      auto fresh = std::make_unique<Plugin>(file, frame);
      fresh->restore(plugin->save());
      plugin = std::move(fresh);  // The old one's timers go with it.
      std::cout << "frame " << frame << ": reloaded\n";
    } catch (const tickloop::Error& error) {
      std::cout << "keeping the old plug-in: " << error.what() << '\n';
    }
  }
}
