#pragma once

#include <functional>
#include <map>
#include <string>

/// The same work in each. Every result is checked, so that none can be skipped.
enum class Work {
  add,           ///< Script calls add(total, 1).
  measure,       ///< Script calls measure("goblin"), which gives the length of a string.
  method,        ///< Script calls counter.add(1), a method that checks its receiver.
  call,          ///< The host calls sum(total, 1), a function that it has kept.
  call_by_name,  ///< The same, looked up by its name each time.
  small_array,   ///< The host calls first(array), with a thousand floats that are not copied.
  large_array,   ///< The same with ten million.
};

inline constexpr std::size_t kSmallArray = 1'000;
inline constexpr std::size_t kLargeArray = 10'000'000;

struct Contender {
  std::string name;
  /// Each does its work `count` times, and returns that count as its calls have added it up.
  std::map<Work, std::function<double(int count)>> works;
};

struct Counter {
  double add(double more) { return total += more; }
  double total = 0;
};

/// What each JavaScript engine runs.
inline constexpr const char* kScript = R"(
  function runAdd(count) { let total = 0; while (count-- > 0) total = add(total, 1); return total; }
  function runMeasure(count) { let total = 0; while (count-- > 0) total += measure("goblin"); return total / 6; }
  function runMethod(count) {
    const start = counter.add(0);
    while (count-- > 0) counter.add(1);
    return counter.add(0) - start;
  }
  function sum(a, b) { return a + b; }
  function first(array) { return array[0]; }
)";

/// Calls `step(total)` that many times, each with the last one's result.
std::function<double(int)> repeated(auto step) {
  return [step](int count) {
    double total = 0;
    while (count-- > 0) {
      total = step(total);
    }
    return total;
  };
}

// What these make lasts as long as the process.
Contender with_tickloop();
Contender with_c_api();
Contender with_lua();
Contender with_quickjs();
