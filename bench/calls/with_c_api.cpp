// JavaScriptCore's own C API, as a host would use it by hand. It has no watchdog, and no ticks to run after a call.

#include <JavaScriptCore/JavaScript.h>

#include <array>
#include <cstring>

#include "contender.hpp"

namespace {

JSGlobalContextRef global_context;
JSClassRef counter_class;

JSValueRef add(JSContextRef context, JSObjectRef, JSObjectRef, size_t, const JSValueRef arguments[],
               JSValueRef* thrown) {
  return JSValueMakeNumber(
      context, JSValueToNumber(context, arguments[0], thrown) + JSValueToNumber(context, arguments[1], thrown));
}

JSValueRef measure(JSContextRef context, JSObjectRef, JSObjectRef, size_t, const JSValueRef arguments[],
                   JSValueRef* thrown) {
  std::array<char, 64> text{};
  JSStringRef string = JSValueToStringCopy(context, arguments[0], thrown);
  JSStringGetUTF8CString(string, text.data(), text.size());
  JSStringRelease(string);
  return JSValueMakeNumber(context, static_cast<double>(std::strlen(text.data())));
}

JSValueRef count(JSContextRef context, JSObjectRef, JSObjectRef self, size_t, const JSValueRef arguments[],
                 JSValueRef* thrown) {
  if (!JSValueIsObjectOfClass(context, self, counter_class)) return JSValueMakeUndefined(context);
  auto& counter = *static_cast<Counter*>(JSObjectGetPrivate(self));
  return JSValueMakeNumber(context, counter.add(JSValueToNumber(context, arguments[0], thrown)));
}

void set_global(const char* name, JSValueRef value) {
  JSStringRef key = JSStringCreateWithUTF8CString(name);
  JSObjectSetProperty(global_context, JSContextGetGlobalObject(global_context), key, value, 0, nullptr);
  JSStringRelease(key);
}

JSObjectRef get_global(const char* name) {
  JSStringRef key = JSStringCreateWithUTF8CString(name);
  const JSValueRef value = JSObjectGetProperty(global_context, JSContextGetGlobalObject(global_context), key, nullptr);
  JSStringRelease(key);
  return const_cast<JSObjectRef>(value);
}

double call(JSObjectRef function, std::initializer_list<JSValueRef> arguments) {
  JSValueRef thrown = nullptr;
  const JSValueRef result =
      JSObjectCallAsFunction(global_context, function, nullptr, arguments.size(), arguments.begin(), &thrown);
  return JSValueToNumber(global_context, result, &thrown);
}

JSValueRef number(double value) {
  return JSValueMakeNumber(global_context, value);
}

}  // namespace

Contender with_c_api() {
  global_context = JSGlobalContextCreate(nullptr);
  const std::array<JSStaticFunction, 2> methods{{{"add", count, 0}, {}}};
  JSClassDefinition definition = kJSClassDefinitionEmpty;
  definition.staticFunctions = methods.data();
  counter_class = JSClassCreate(&definition);
  set_global("add", JSObjectMakeFunctionWithCallback(global_context, nullptr, add));
  set_global("measure", JSObjectMakeFunctionWithCallback(global_context, nullptr, measure));
  set_global("counter", JSObjectMake(global_context, counter_class, new Counter));
  JSEvaluateScript(global_context, JSStringCreateWithUTF8CString(kScript), nullptr, nullptr, 1, nullptr);

  const auto run = [](const char* name) { return [=](int times) { return call(get_global(name), {number(times)}); }; };
  const auto pass = [first = get_global("first")](std::size_t size) {
    JSObjectRef array =
        JSObjectMakeTypedArrayWithBytesNoCopy(global_context, kJSTypedArrayTypeFloat32Array, new float[size]{1},
                                              size * sizeof(float), nullptr, nullptr, nullptr);
    JSValueProtect(global_context, array);
    return repeated([=](double total) { return total + call(first, {array}); });
  };
  JSObjectRef sum = get_global("sum");
  return {
      "The engine's C API",
      {{Work::add, run("runAdd")},
       {Work::measure, run("runMeasure")},
       {Work::method, run("runMethod")},
       {Work::call, repeated([=](double total) { return call(sum, {number(total), number(1)}); })},
       {Work::call_by_name, repeated([](double total) { return call(get_global("sum"), {number(total), number(1)}); })},
       {Work::small_array, pass(kSmallArray)},
       {Work::large_array, pass(kLargeArray)}}};
}
