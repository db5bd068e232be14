#include <quickjs/quickjs.h>

#include <array>
#include <cstring>

#include "contender.hpp"

namespace {

JSClassID counter_class;

double to_number(JSContext* context, JSValueConst value) {
  double number = 0;
  JS_ToFloat64(context, &number, value);
  return number;
}

JSValue add(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
  return JS_NewFloat64(context, to_number(context, arguments[0]) + to_number(context, arguments[1]));
}

JSValue measure(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
  std::size_t length = 0;
  JS_FreeCString(context, JS_ToCStringLen(context, &length, arguments[0]));
  return JS_NewInt64(context, static_cast<std::int64_t>(length));
}

JSValue count(JSContext* context, JSValueConst self, int, JSValueConst* arguments) {
  auto* const counter = static_cast<Counter*>(JS_GetOpaque2(context, self, counter_class));
  if (counter == nullptr) return JS_EXCEPTION;
  return JS_NewFloat64(context, counter->add(to_number(context, arguments[0])));
}

template <class... Values>
double call(JSContext* context, JSValueConst function, Values... values) {
  std::array arguments{values...};
  return to_number(context, JS_Call(context, function, JS_UNDEFINED, sizeof...(Values), arguments.data()));
}

}  // namespace

Contender with_quickjs() {
  JSRuntime* const runtime = JS_NewRuntime();
  JSContext* const context = JS_NewContext(runtime);
  const JSValue global = JS_GetGlobalObject(context);
  const JSClassDef definition{.class_name = "Counter"};
  JS_NewClass(runtime, JS_NewClassID(&counter_class), &definition);
  const JSValue prototype = JS_NewObject(context);
  JS_SetPropertyStr(context, prototype, "add", JS_NewCFunction(context, count, "add", 1));
  const JSValue counter = JS_NewObjectProtoClass(context, prototype, counter_class);
  JS_SetOpaque(counter, new Counter);
  JS_SetPropertyStr(context, global, "counter", counter);
  JS_SetPropertyStr(context, global, "add", JS_NewCFunction(context, add, "add", 2));
  JS_SetPropertyStr(context, global, "measure", JS_NewCFunction(context, measure, "measure", 1));
  JS_Eval(context, kScript, std::strlen(kScript), "bench.js", JS_EVAL_TYPE_GLOBAL);

  const auto get = [=](const char* name) { return JS_GetPropertyStr(context, global, name); };
  const auto number = [=](double value) { return JS_NewFloat64(context, value); };
  const auto run = [=](const char* name) {
    return [=, function = get(name)](int times) { return call(context, function, number(times)); };
  };
  const auto pass = [=, first = get("first")](std::size_t size) {
    auto* const memory = reinterpret_cast<std::uint8_t*>(new float[size]{1});
    JSValue buffer = JS_NewArrayBuffer(context, memory, size * sizeof(float), nullptr, nullptr, 0);
    const JSValue array = JS_CallConstructor(context, get("Float32Array"), 1, &buffer);
    return repeated([=](double total) { return total + call(context, first, array); });
  };
  const auto call_by_name = [=](double total) {
    const JSValue function = get("sum");
    const double result = call(context, function, number(total), number(1));
    JS_FreeValue(context, function);
    return result;
  };
  const JSValue sum = get("sum");
  return {"QuickJS",
          {{Work::add, run("runAdd")},
           {Work::measure, run("runMeasure")},
           {Work::method, run("runMethod")},
           {Work::call, repeated([=](double total) { return call(context, sum, number(total), number(1)); })},
           {Work::call_by_name, repeated(call_by_name)},
           {Work::small_array, pass(kSmallArray)},
           {Work::large_array, pass(kLargeArray)}}};
}
