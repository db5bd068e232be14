#pragma once

#include "test_runtime.hpp"

namespace tickloop::test {

/// A runtime with gc(), and a module that expressions know as `host`.
class HostFixture : public testing::Test {
 protected:
  static Options with_gc() {
    Options options = on_clock(Clock::simulated);
    options.expose_gc = true;
    return options;
  }

  /// The expression's value as JSON, or what it throws.
  std::string result_of(const std::string& expression) {
    js.script("'use strict'; const host = require('host:test'); try { console.log(JSON.stringify(" + expression +
              ")); } catch (error) { console.log(`${error.name}: ${error.message}`); }");
    return js.errors().empty() ? js.trace().at(0) : js.errors().front().report();
  }

  /// The same for the body of a function.
  std::string run(const std::string& statements) { return result_of("(() => {" + statements + "})()"); }

  template <class T>
  void echo(std::string_view name) {
    host.def(name, [](T value) { return value; });
  }

  TestRuntime js{with_gc()};
  Module host = js.module("host:test");
};

}  // namespace tickloop::test
