// Lua has no typed arrays, so its shared floats are a userdata that script indexes through a C function.

#include <lua.hpp>
#include <stdexcept>

#include "contender.hpp"

namespace {

constexpr const char* kLuaScript = R"(
  local add, measure, counter = add, measure, counter
  function runAdd(count) local total = 0.0; for _ = 1, count do total = add(total, 1) end; return total end
  function runMeasure(count) local total = 0; for _ = 1, count do total = total + measure("goblin") end; return total / 6 end
  function runMethod(count)
    local start = counter:add(0)
    for _ = 1, count do counter:add(1) end
    return counter:add(0) - start
  end
  function sum(a, b) return a + b end
  function first(array) return array[0] end
)";

int add(lua_State* lua) {
  lua_pushnumber(lua, luaL_checknumber(lua, 1) + luaL_checknumber(lua, 2));
  return 1;
}

int measure(lua_State* lua) {
  std::size_t length = 0;
  luaL_checklstring(lua, 1, &length);
  lua_pushinteger(lua, static_cast<lua_Integer>(length));
  return 1;
}

int count(lua_State* lua) {
  lua_pushnumber(lua, static_cast<Counter*>(luaL_checkudata(lua, 1, "Counter"))->add(luaL_checknumber(lua, 2)));
  return 1;
}

int read_float(lua_State* lua) {
  lua_pushnumber(lua, static_cast<float*>(lua_touserdata(lua, 1))[luaL_checkinteger(lua, 2)]);
  return 1;
}

/// The function and its arguments are on the stack.
double finish_call(lua_State* lua, int arguments) {
  if (lua_pcall(lua, arguments, 1, 0) != LUA_OK) throw std::runtime_error(lua_tostring(lua, -1));
  const double result = lua_tonumber(lua, -1);
  lua_pop(lua, 1);
  return result;
}

double finish_sum(lua_State* lua, double total) {
  lua_pushnumber(lua, total);
  lua_pushnumber(lua, 1);
  return finish_call(lua, 2);
}

int keep_global(lua_State* lua, const char* name) {
  lua_getglobal(lua, name);
  return luaL_ref(lua, LUA_REGISTRYINDEX);
}

}  // namespace

Contender with_lua() {
  lua_State* const lua = luaL_newstate();
  lua_register(lua, "add", add);
  lua_register(lua, "measure", measure);
  new (lua_newuserdata(lua, sizeof(Counter))) Counter;
  luaL_newmetatable(lua, "Counter");
  lua_pushcfunction(lua, count);
  lua_setfield(lua, -2, "add");
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
  lua_setglobal(lua, "counter");
  if (luaL_dostring(lua, kLuaScript)) throw std::runtime_error(lua_tostring(lua, -1));

  const auto run = [lua](const char* name) {
    return [=](int times) {
      lua_getglobal(lua, name);
      lua_pushinteger(lua, times);
      return finish_call(lua, 1);
    };
  };
  const auto pass = [lua, first = keep_global(lua, "first")](std::size_t size) {
    *static_cast<float*>(lua_newuserdata(lua, size * sizeof(float))) = 1;
    lua_newtable(lua);
    lua_pushcfunction(lua, read_float);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    return repeated([=, array = luaL_ref(lua, LUA_REGISTRYINDEX)](double total) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, first);
      lua_rawgeti(lua, LUA_REGISTRYINDEX, array);
      return total + finish_call(lua, 1);
    });
  };
  const auto call = [lua, sum = keep_global(lua, "sum")](double total) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sum);
    return finish_sum(lua, total);
  };
  const auto call_by_name = [lua](double total) {
    lua_getglobal(lua, "sum");
    return finish_sum(lua, total);
  };
  return {LUA_VERSION,
          {{Work::add, run("runAdd")},
           {Work::measure, run("runMeasure")},
           {Work::method, run("runMethod")},
           {Work::call, repeated(call)},
           {Work::call_by_name, repeated(call_by_name)},
           {Work::small_array, pass(kSmallArray)},
           {Work::large_array, pass(kLargeArray)}}};
}
