// A host's classes in script: members, identity and lifetime.

#include <thread>

#include "host_fixture.hpp"

namespace tickloop::test::objects {
namespace {

using testing::HasSubstr;

struct Vec {
  double x = 0;
  double y = 0;
};

/// Counts its kind, and notes a destructor that runs on another thread.
struct Entity {
  explicit Entity(double health) : hp(health) { ++alive; }
  Entity(const Entity&) = delete;
  virtual ~Entity() {
    --alive;
    if (std::this_thread::get_id() != thread) ++destroyed_elsewhere;
    if (on_destroy) on_destroy();
  }

  Entity& damage(double amount) {
    hp -= amount;
    return *this;
  }
  [[nodiscard]] bool is_dead() const noexcept { return hp <= 0; }
  [[nodiscard]] const std::string& name() const { return name_; }
  void rename(std::string name) { name_ = std::move(name); }

  double hp;
  const int id = 7;
  Vec position;
  std::shared_ptr<Entity> target;
  std::function<void()> on_destroy;
  std::string name_ = "nobody";
  std::thread::id thread = std::this_thread::get_id();
  static inline int alive = 0;
  static inline int destroyed_elsewhere = 0;
};

struct Tagged {
  std::string tag = "red";
};

struct Boss : Tagged, Entity {
  Boss() : Entity(500) {}
  int phase = 1;
};

struct Unbound {};

Type<Entity> bind_entity(Module module) {
  module.type<Vec>("Vec").constructor<>().constructor<double, double>({"x", "y"}).property("x", &Vec::x);
  return module.type<Entity>("Entity")
      .constructor<double>({"hp"})
      .method("damage", &Entity::damage, {"amount"})
      .property("hp", &Entity::hp)
      .property("id", &Entity::id)
      .property("dead", &Entity::is_dead)
      .property("name", &Entity::name, &Entity::rename)
      .property("position", &Entity::position)
      .property("target", &Entity::target);
}

class HostObjects : public HostFixture {
 protected:
  HostObjects() {
    Entity::destroyed_elsewhere = 0;
    host.def("heal", [](Entity& entity) { entity.hp = 100; }, {"entity"});
    host.def("alive", [] { return Entity::alive; });
  }

  Type<Entity> entities = bind_entity(host);
};

TEST_F(HostObjects, HaveMethodsAndProperties) {
  EXPECT_EQ(run("const e = new host.Entity(10); e.damage(3).damage(1); e.name = 'orc'; e.hp += 0.5;"
                "return [e.hp, e.id, e.dead, e.name, e instanceof host.Entity, host.Entity.name, e.damage.length]"),
            R"([6.5,7,false,"orc",true,"Entity",1])");
  EXPECT_THAT(run("new host.Entity(1).id = 2"), HasSubstr("TypeError"));
  EXPECT_THAT(run("new host.Entity(1).dead = true"), HasSubstr("TypeError"));
  EXPECT_EQ(result_of("require('util').inspect(new host.Vec(1, 2))"), R"("Vec { x: 1 }")");
  EXPECT_THAT(
      run("const e = new host.Entity(1); e.target = e; const text = require('util').inspect(e, { depth: null });"
          "e.target = null; return text"),
      HasSubstr("target: [Circular]"));
}

TEST_F(HostObjects, WrongReceiversAndArgumentsAreTypeErrors) {
  EXPECT_EQ(result_of("host.heal({ hp: 1 })"),
            "TypeError: heal(): argument 1 (entity) must be an instance of Entity, not an object");
  EXPECT_THAT(result_of("host.heal(new host.Vec())"), HasSubstr("an instance of Entity, not an instance of Vec"));
  for (const std::string fake :
       {"null", "1", "Object.create(host.Entity.prototype)", "Object.create(new host.Entity(1))",
        "new Proxy(new host.Entity(1), {})", "host.Entity.prototype", "host.Entity"}) {
    EXPECT_THAT(result_of("host.heal(" + fake + ")"), HasSubstr("TypeError: heal(): argument 1")) << fake;
    EXPECT_THAT(result_of("host.Entity.prototype.damage.call(" + fake + ", 1)"),
                HasSubstr("TypeError: Entity.damage(): this must be an instance of Entity"));
  }
  EXPECT_THAT(run("const { damage } = new host.Entity(1); damage(1)"), HasSubstr("this must be an instance of Entity"));
  EXPECT_EQ(run("new host.Entity(1).hp = '2'"), "TypeError: Entity.hp must be a number, not a string");
  EXPECT_EQ(result_of("new host.Entity(1).damage()"),
            "TypeError: Entity.damage(): argument 1 (amount) must be a number, not undefined");
  EXPECT_EQ(result_of("new host.Entity('1')"),
            "TypeError: new Entity(): argument 1 (hp) must be a number, not a string");
  EXPECT_THAT(result_of("new host.Vec(1)"), HasSubstr("new Vec(): argument 2 (y) must be a number"));
  EXPECT_THAT(result_of("host.Entity(1)"), HasSubstr("TypeError"));
}

TEST_F(HostObjects, OneCppObjectIsOneScriptObjectWithWhateverScriptPutOnIt) {
  auto boss = std::make_shared<Entity>(500);
  host.def("boss", [boss] { return boss; }).def("all", [boss] { return std::vector{boss, boss}; });
  host.def("byReference", [&]() -> Entity& { return *boss; }).def("byPointer", [&] { return boss.get(); });
  echo<Value>("any");
  EXPECT_EQ(run("host.boss().mark = 1; globalThis.notes = new WeakMap([[host.boss(), 2]]); return 0"), "0");
  EXPECT_EQ(run("gc(); gc(); const b = host.boss(); return [b.mark, notes.get(b), [...host.all(), host.byReference(),"
                "host.byPointer(), host.any({ b }).b].every((other) => other === b)]"),
            "[1,2,true]");
  EXPECT_EQ(js.script("exports.b = require('host:test').boss()").get<std::shared_ptr<Entity>>("b"), boss);
}

TEST_F(HostObjects, AScriptsSubclassSurvivesWhileOnlyTheHostHasIt) {
  std::vector<std::shared_ptr<Entity>> world;
  host.def("add", [&](std::shared_ptr<Entity> entity) { world.push_back(std::move(entity)); });
  host.def("addAll", [&](std::vector<std::shared_ptr<Entity>> more) { world.push_back(more.at(0)); });
  host.def("world", [&] { return world; });
  run("class Orc extends host.Entity { #cry = 'grr'; constructor() { super(5); } roar() { return this.#cry + this.hp; "
      "} }"
      "for (let i = 0; i < 20; i++) { host.add(new Orc()); host.addAll([new Orc()]); }");
  EXPECT_EQ(run("gc(); gc(); return [...new Set(host.world().map((orc) => orc.roar()))]"), R"(["grr5"])");
  world.clear();
  EXPECT_LT(std::stoi(run("gc(); return host.alive()")), 5);  // The collector may see a stale pointer on the stack.
}

TEST_F(HostObjects, TheHostCanUseBothHalvesOfASubclass) {
  const ScriptObject orc =
      js.script("exports.Orc = class extends require('host:test').Entity { rest() { this.hp++; } }")
          .construct("Orc", 5);
  orc.call<void>("rest");
  EXPECT_EQ(orc.as<std::shared_ptr<Entity>>()->hp, 6);
}

TEST_F(HostObjects, GarbageIsReleasedEvenByAScriptThatNeverReturns) {
  host.def("spawn", [] { return std::make_unique<Entity>(1); });
  for (const std::string make : {"new host.Entity(1)", "host.spawn()"}) {
    EXPECT_EQ(run("for (let i = 0, before = 0; i < 1e6; i++) { " + make +
                  "; if (host.alive() < before) return true; before = host.alive(); }"),
              "true");
  }
  EXPECT_EQ(Entity::destroyed_elsewhere, 0);
}

TEST(HostObjectLifetime, EndsWithTheScriptAtTheLatest) {
  for (const bool exits : {false, true}) {
    auto js = std::make_unique<TestRuntime>();
    bind_entity(js->module("host:test")).method("onDestroy", [](Entity& self, std::function<void()> listener) {
      self.on_destroy = [listener] { EXPECT_EQ(error_from(listener).code(), "ERR_SCRIPT_ENDED"); };
    });
    js->script("const e = globalThis.kept = new (require('host:test').Entity)(1); e.onDestroy(() => e);");
    EXPECT_EQ(Entity::alive, 1);
    if (exits) {
      js->script("process.exit()");
    } else {
      js.reset();
    }
    EXPECT_EQ(Entity::alive, 0);
  }
}

TEST(HostObjectLifetime, AMethodMayDestroyItsRuntime) {
  auto js = std::make_unique<TestRuntime>();
  double seen = 0;
  bind_entity(js->module("host:test")).method("quit", [&](Entity& self) {
    js.reset();
    seen = self.hp;
    return std::make_shared<Entity>(1);
  });
  js->script("new (require('host:test').Entity)(9).quit()");
  EXPECT_EQ(seen, 9);
  EXPECT_EQ(Entity::alive, 0);
}

TEST_F(HostObjects, OneThatTheHostHasDestroyedThrows) {
  auto owned = std::make_shared<Entity>(5);
  host.def("owned", [&] { return std::weak_ptr(owned); });
  EXPECT_EQ(run("globalThis.e = host.owned(); globalThis.place = e.position; return e.hp"), "5");
  owned.reset();
  EXPECT_EQ(Entity::alive, 0);
  EXPECT_EQ(result_of("e.hp"),
            "TypeError: Entity.hp: this must be an instance of Entity, not one that has been destroyed");
  EXPECT_THAT(result_of("place.x"), HasSubstr("destroyed"));
  EXPECT_THAT(result_of("host.heal(e)"), HasSubstr("destroyed"));
  EXPECT_EQ(result_of("[host.owned(), require('util').inspect(e)]"), R"([null,"Entity <destroyed>"])");
}

TEST_F(HostObjects, ALoanCoversBareReferencesAndItsAddressMayBeReused) {
  std::optional<Entity> slot(5);
  Loan loan;
  host.def("slot", [&]() -> Entity& { return *slot; }).def("keep", [](const std::shared_ptr<Entity>&) {});
  host.def("end", [&] { loan.reset(); }).def("both", [](Entity&, const Value&) {});
  EXPECT_THAT(result_of("host.slot()"), HasSubstr("cannot be given a bare reference to this Entity"));
  loan = host.lend(*slot);
  EXPECT_EQ(run("host.slot()[Symbol.dispose](); globalThis.first = host.slot(); return first.hp"), "5");
  EXPECT_THAT(result_of("host.keep(first)"), HasSubstr("only lent"));
  EXPECT_THAT(result_of("host.both(first, { get x() { host.end(); } })"), HasSubstr("destroyed"));
  slot.emplace(6);
  loan = host.lend(*slot);
  EXPECT_EQ(result_of("[host.slot().hp, host.slot() === first]"), "[6,false]");
  EXPECT_THAT(result_of("first.hp"), HasSubstr("destroyed"));
}

TEST_F(HostObjects, AnArgumentIsLentForTheCall) {
  const auto hit = js.script("exports.hit = (e) => { globalThis.last = e; e.hp -= 1; }").get<Function>("hit");
  Entity local(5);
  hit(local);
  hit(&local);
  hit(std::ref(local));
  EXPECT_EQ(local.hp, 2);
  EXPECT_THAT(result_of("last.hp"), HasSubstr("lent for a call that has returned"));
  EXPECT_THAT(error_from([&] { hit(std::as_const(local)); }).what(), HasSubstr("read-only"));
}

TEST_F(HostObjects, AMemberIsLiveAndKeepsItsOwnerAndAValueIsCopied) {
  host.def("doubled", [](Vec vec) { return Vec{2 * vec.x, 2 * vec.y}; }).constant("origin", Vec{3, 4});
  run("globalThis.places = Array.from({ length: 20 }, (_, i) => { const e = new host.Entity(1); e.position.x = i;"
      "return e.position; })");
  EXPECT_EQ(run("gc(); gc(); return [places[19].x, host.alive()]"), "[19,20]");
  EXPECT_EQ(run("const e = new host.Entity(1); e.position = host.doubled(host.origin);"
                "return [e.position.x, host.origin.x, e.position === e.position, e.target]"),
            "[6,3,true,null]");
}

TEST_F(HostObjects, DisposeReleasesAtOnce) {
  int disposals = 0;
  entities.on_dispose([&](const Entity&) { ++disposals; });
  entities.method("during", [](Entity& self, const Function& callback) { return callback(), self.hp; });
  js.eval(
      "import { Entity, alive } from 'host:test'; { using e = new Entity(1); globalThis.e = e; } console.log(alive())");
  EXPECT_THAT(js.trace(), testing::ElementsAre("0"));
  EXPECT_THAT(run("e[Symbol.dispose](); e.hp"), HasSubstr("not one that has been disposed of"));
  EXPECT_EQ(disposals, 1);
  EXPECT_EQ(run("const e = new host.Entity(4); return [e.during(() => e[Symbol.dispose]()), host.alive()]"), "[4,0]");
}

TEST_F(HostObjects, DerivedClassesPassForEachOfTheirBases) {
  host.type<Tagged>("Tagged").property("tag", &Tagged::tag);
  host.type<Boss, Entity, Tagged>("Boss").constructor<>().property("phase", &Boss::phase);
  const auto first = std::make_shared<Boss>();
  auto second = std::make_shared<Boss>();
  host.def("asEntity", [first]() -> std::shared_ptr<Entity> { return first; });
  host.def("asTagged", [second]() -> std::shared_ptr<Tagged> { return second; }).def("asBoss", [second] {
    return second;
  });
  host.def("tagOf", [](const Tagged* tagged) { return tagged != nullptr ? tagged->tag : "none"; });
  EXPECT_EQ(run("const b = new host.Boss(); host.heal(b); b.tag = 'blue';"
                "return [b.hp, b instanceof host.Entity, host.tagOf(b), host.tagOf(null), b.damage(1) === b]"),
            R"([100,true,"blue","none",true])");
  EXPECT_EQ(result_of("host.asEntity().phase"), "1");
  EXPECT_EQ(run("const t = host.asTagged(); return [t.phase, host.asBoss() === t, t.phase, t.tag]"),
            R"([null,true,1,"red"])");
  EXPECT_THAT(result_of("new host.Tagged()"), HasSubstr("TypeError: Tagged has no constructor"));
  EXPECT_THAT(result_of("Reflect.get(host.Boss.prototype, 'phase', new host.Entity(1))"),
              HasSubstr("instance of Boss"));
}

TEST_F(HostObjects, AFieldThatHoldsAFunctionMayBeNull) {
  struct Button {
    Function on_click;
    std::function<int()> on_hover;
  };
  host.type<Button>("Button").constructor<>().property("click", &Button::on_click).property("hover", &Button::on_hover);
  EXPECT_EQ(
      run("const b = new host.Button(); const before = [b.click, b.hover]; b.click = Math.abs; b.hover = () => 2;"
          "const after = [b.click === Math.abs, b.hover()]; b.click = null; return [...before, ...after, b.click]"),
      "[null,null,true,2,null]");
}

TEST_F(HostObjects, StaticMembers) {
  int difficulty = 1;
  entities.static_method("weakest", [] { return std::make_shared<Entity>(1); })
      .static_property("difficulty", &difficulty)
      .static_property("count", [] { return Entity::alive; })
      .constant("MAX_HP", 100);
  EXPECT_EQ(run("const { Entity } = host; Entity.difficulty++; const e = Entity.weakest();"
                "return [Entity.count, e.hp, Entity.MAX_HP]"),
            "[1,1,100]");
  EXPECT_EQ(difficulty, 2);
}

TEST_F(HostObjects, PassToAnotherRuntimeAndThroughPromises) {
  host.def("later", [] {
    const PromiseOf<std::shared_ptr<Entity>> promise;
    std::thread([promise] { promise.resolve(std::make_shared<Entity>(8)); }).join();
    return promise;
  });
  const Value state =
      js.script("exports.save = async () => ({ hero: await require('host:test').later() })").call<Future>("save").get();
  TestRuntime next;
  bind_entity(next.module("host:test"));
  EXPECT_EQ(next.script("exports.hp = (state) => state.hero.hp").call<int>("hp", state), 8);
}

TEST_F(HostObjects, MistakesInBindingAreNamed) {
  host.def("make", [] { return std::make_shared<Unbound>(); }).def("take", [](Unbound&) {});
  EXPECT_THAT(result_of("host.make()"), HasSubstr("Unbound is not bound in this runtime"));
  EXPECT_THAT(result_of("host.take({})"), HasSubstr("Unbound is not bound in this runtime"));
  EXPECT_THROW(host.type<Entity>("Again"), UsageError);
  EXPECT_THROW(host.type<Tagged>("not a name"), UsageError);
  EXPECT_THROW(host.type<Tagged>("heal"), UsageError);
  EXPECT_THROW((host.type<Boss, Tagged>("Boss")), UsageError);
  EXPECT_THROW(entities.method("hp", &Entity::is_dead), UsageError);
  EXPECT_THROW(entities.property("odd", &Entity::damage), UsageError);
}

}  // namespace
}  // namespace tickloop::test::objects
