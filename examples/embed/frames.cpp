// A game's frame loop. Its plug-in steers the game's entities through shared memory. Pausing the game pauses the
// script, and a reload hands the old plug-in's state to the new one. `frames --types` prints world.d.ts.

#include <iostream>
#include <map>
#include <tickloop/tickloop.hpp>

using namespace std::chrono_literals;

namespace {

struct Position {
  float x;
  float y;
};

}  // namespace

template <>
struct tickloop::Convert<Position> {
  static constexpr auto typescript = "{ x: number; y: number }";
  static Position from(const Value& value) { return {value.get<float>("x"), value.get<float>("y")}; }
  static Value to(const Position& position) { return Value::Object{{"x", position.x}, {"y", position.y}}; }
};

namespace {

enum class Team { heroes, monsters };

struct Entity {
  void damage(double amount) { hp -= amount; }

  const std::string name;
  const Team team;
  /// Its x and y are at twice this index of World::positions.
  const std::size_t slot;
  double hp = 100;
};

struct World {
  static constexpr std::size_t kMostEntities = 500;

  /// The world is the only owner, so that no script can keep a dead entity in being.
  std::weak_ptr<Entity> spawn(const std::string& name, Team team, Position place) {
    std::size_t slot = 0;
    while (entities.contains(slot)) {
      ++slot;
    }
    if (slot == kMostEntities) throw std::out_of_range("the world is full");
    positions[2 * slot] = place.x;
    positions[2 * slot + 1] = place.y;
    log() << name << " appears at " << place.x << ", " << place.y << '\n';
    return entities[slot] = std::make_shared<Entity>(Entity{name, team, slot});
  }

  void bury_the_dead() {
    std::erase_if(entities, [&](const auto& entry) {
      const auto& [slot, entity] = entry;
      if (entity->hp > 0) return false;
      log() << entity->name << " falls at " << positions[2 * slot] << ", " << positions[2 * slot + 1] << '\n';
      return true;
    });
  }

  [[nodiscard]] std::ostream& log() const { return std::cout << "frame " << frame << ": "; }

  int frame = 0;
  std::map<std::size_t, std::shared_ptr<Entity>> entities;
  tickloop::SharedArray<float> positions{2 * kMostEntities};
};

void bind_world(tickloop::Runtime& js, World& world) {
  auto game = js.module("host:world");
  game.enumeration<Team>("Team", {{"heroes", Team::heroes}, {"monsters", Team::monsters}});
  game.type<Entity>("Entity")
      .method("damage", &Entity::damage, {"amount"})
      .property("hp", &Entity::hp)
      .property("name", &Entity::name)
      .property("team", &Entity::team)
      .property("slot", &Entity::slot);
  game.def("spawn", [&](const std::string& name, Team team, Position place) { return world.spawn(name, team, place); },
           {"name", "team", "place"});
  game.constant("positions", world.positions);
}

class Plugin {
 public:
  Plugin(const std::filesystem::path& file, World& world) {
    js_.on_console([&](tickloop::LogLevel, std::string_view line) { world.log() << line << '\n'; });
    bind_world(js_, world);
    director_ = js_.load(file).construct("Director");
  }

  void step(std::chrono::milliseconds elapsed) {
    js_.advance(elapsed);
    js_.poll(2ms);  // What does not fit in the budget runs in the next frame.
    director_.call<void>("update", elapsed);
  }

  [[nodiscard]] tickloop::Value save() const { return director_.get("state"); }
  void restore(const tickloop::Value& state) const { director_.set("state", state); }

 private:
  tickloop::Runtime js_{
      {.profile = tickloop::Profile::app, .max_callback_time = 50ms, .clock = tickloop::Clock::manual}};
  tickloop::ScriptObject director_;
};

void play(const std::filesystem::path& file, World& world) {
  auto plugin = std::make_unique<Plugin>(file, world);
  for (world.frame = 1; world.frame <= 100; ++world.frame) {
    const bool paused = world.frame > 25 && world.frame <= 75;
    if (!paused) plugin->step(20ms);
    world.bury_the_dead();
    if (world.frame != 85) continue;

    try {
      auto fresh = std::make_unique<Plugin>(file, world);
      fresh->restore(plugin->save());
      plugin = std::move(fresh);  // The old one's timers go with it.
      world.log() << "reloaded\n";
    } catch (const tickloop::Error& error) {
      world.log() << "keeping the old plug-in: " << error.what() << '\n';
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view argument = argc > 1 ? argv[1] : "waves.ts";
  World world;
  if (argument == "--types") {
    tickloop::Runtime js;
    bind_world(js, world);
    std::cout << js.declarations();
  } else {
    play(argument, world);
  }
}
