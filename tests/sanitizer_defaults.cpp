// What the sanitizers must know about the engine, which is not instrumented. Every program of a sanitized build links
// this, so that none needs environment variables.

#pragma GCC visibility push(default)
extern "C" {

/// The collector finds values by scanning the real stack, so locals must not move to the sanitizer's own.
const char* __asan_default_options() {
  return "detect_stack_use_after_return=0";
}

const char* __ubsan_default_options() {
  return "print_stacktrace=1";
}

const char* __lsan_default_options() {
  return "print_suppressions=0";
}

/// The engine keeps pointers to its GLib and ICU objects in a heap of its own, which the leak checker cannot see.
const char* __lsan_default_suppressions() {
  return "leak:libjavascriptcoregtk\n"
         "leak:libglib-2.0\n"
         "leak:libicu\n";
}

/// The engine and GLib lock with futexes of their own, so their calls into the C library look like races.
const char* __tsan_default_suppressions() {
  return "called_from_lib:libjavascriptcoregtk-4.1.so\n"
         "called_from_lib:libglib-2.0.so\n";
}
}
#pragma GCC visibility pop
