// Runtime::declarations(). tests/embedding/test_host_types.py gives the text below to the TypeScript compiler.

#include "test_runtime.hpp"

namespace tickloop::test::declarations {
namespace {

enum class Team { red, blue };
enum Unnamed { unnamed };

struct Named {
  std::string name;
};
struct Entity {
  double hp = 0;
  const int id = 0;
  std::weak_ptr<Entity> target;
};
struct Boss : Entity, Named {};
struct Vow {};

constexpr std::string_view kExpected = R"ts(// Written by tickloop::Runtime::declarations().
/// <reference lib="esnext" />

declare module "host:base" {
  export class Named {
    private readonly __Named: never;
    protected constructor();
    name: string;
    [Symbol.dispose](): void;
  }
  export class Entity {
    private readonly __Entity: never;
    constructor();
    constructor(hp: number);
    hit(amount?: number | null): Entity;
    hp: number;
    readonly id: number;
    target: Entity | null;
    static find(arg1: string): Entity | null;
    static readonly "MAX HP": number;
    [Symbol.dispose](): void;
  }
}

declare module "host:game" {
  import { Entity as $alias1 } from "host:base";
  import { Named as $alias2 } from "host:base";
  export enum Team {
    red = 0,
    "light blue" = 1,
  }
  export class Boss extends $alias1 {
    private readonly __Boss: never;
    constructor();
  }
  export interface Boss extends $alias2 {}
  export class Promise {
    private readonly __Promise: never;
    protected constructor();
    [Symbol.dispose](): void;
  }
  export function greet(who: import("host:base").Named, default_: Team, arg3: number): void;
  function $alias3(arg1: Float32Array, arg2: bigint): Int32Array;
  export { $alias3 as delete };
  export function load(arg1: PromiseLike<unknown>): globalThis.Promise<(number | string)[]>;
  export function on(arg1?: ((arg1: Boss, arg2: number | undefined) => boolean) | null): (arg1: number) => void;
  export function shape(arg1: readonly [number, number], arg2: { [key: string]: readonly boolean[] }, arg3: unknown): [any, Uint8Array];
  export const settings: { "max-speed": number; tags: (string | number)[]; boss: Boss };
}
)ts";

TEST(Declarations, DescribeEveryModule) {
  TestRuntime js;
  Module base = js.module("host:base");
  base.type<Named>("Named").property("name", &Named::name);
  base.type<Entity>("Entity")
      .constructor<>()
      .constructor<double>({"hp"})
      .method("hit", [](Entity& self, std::optional<double>) -> Entity& { return self; }, {"amount"})
      .property("hp", &Entity::hp)
      .property("id", &Entity::id)
      .property("target", &Entity::target)
      .static_method("find", [](std::string_view) -> Entity* { return nullptr; })
      .constant("MAX HP", 100);

  Module game = js.module("host:game");
  game.enumeration<Team>("Team", {{"red", Team::red}, {"light blue", Team::blue}});
  game.type<Boss, Entity, Named>("Boss").constructor<>();
  game.type<Vow>("Promise");
  game.def("greet", [](const Named&, Team, Unnamed) {}, {"who", "default", "not a name"});
  game.def("delete", [](std::span<const float>, BigInt64) { return SharedArray<std::int32_t>(1); });
  game.def("load", [](const Future&) { return PromiseOf<std::vector<std::variant<int, std::string>>>(); });
  game.def("on", [](const std::optional<std::function<bool(std::shared_ptr<Boss>, std::optional<int>)>>&) {
    return [](std::chrono::seconds) {};
  });
  game.def("shape", [](std::array<float, 2>, const std::map<std::string, std::vector<bool>>&, const Value&) {
    return std::tuple<ScriptObject, Value::Bytes>();
  });
  game.constant(
      "settings",
      Value::Object{{"max-speed", 1}, {"tags", std::vector<Value>{"a", 1}}, {"boss", std::make_shared<Boss>()}});

  js.stop();
  EXPECT_EQ(js.declarations(), kExpected);
}

}  // namespace
}  // namespace tickloop::test::declarations
