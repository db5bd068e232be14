#include <tickloop/tickloop.hpp>

#include "contender.hpp"

Contender with_tickloop() {
  static tickloop::Runtime js;
  auto host = js.module("host:bench");
  host.def("add", [](double a, double b) { return a + b; });
  host.def("measure", [](std::string_view text) { return text.size(); });
  host.type<Counter>("Counter").method("add", &Counter::add);
  host.constant("counter", std::make_shared<Counter>());
  const tickloop::Exports script = js.eval(std::string("import { add, counter, measure } from 'host:bench';") +
                                           kScript + "export { first, runAdd, runMeasure, runMethod, sum };");

  const auto run = [&](const char* name) { return [=](int count) { return script.call<double>(name, count); }; };
  const auto pass = [first = script.get<tickloop::Function>("first")](std::size_t size) {
    const tickloop::SharedArray<float> array(size);
    array[0] = 1;
    return repeated([=](double total) { return total + first.call<double>(array); });
  };
  const auto sum = script.get<tickloop::Function>("sum");
  return {"tickloop",
          {{Work::add, run("runAdd")},
           {Work::measure, run("runMeasure")},
           {Work::method, run("runMethod")},
           {Work::call, repeated([=](double total) { return sum.call<double>(total, 1); })},
           {Work::call_by_name, repeated([=](double total) { return script.call<double>("sum", total, 1); })},
           {Work::small_array, pass(kSmallArray)},
           {Work::large_array, pass(kLargeArray)}}};
}
