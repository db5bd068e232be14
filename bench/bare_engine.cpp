// The floor under any runtime on JavaScriptCore: a program that evaluates `1`.

#include <JavaScriptCore/JavaScript.h>

int main() {
  JSGlobalContextRef context = JSGlobalContextCreate(nullptr);
  JSValueRef value = JSEvaluateScript(context, JSStringCreateWithUTF8CString("1"), nullptr, nullptr, 1, nullptr);
  return JSValueToNumber(context, value, nullptr) == 1 ? 0 : 1;
}
