#pragma once

// Everything that tickloop uses of JavaScriptCore beyond its installed headers. The library exports these symbols but
// does not promise to keep them, so cmake/EngineSymbols.cmake checks each one that TICKLOOP_ENGINE_SYMBOL names, and
// tests/unit/engine_test.cpp checks that each still behaves as described. proofs.cpp checks the layouts at start-up.
//
// A member function is declared as a plain one that takes `this` first. A context group is a JSC::VM, and a global
// context is a JSC::JSGlobalObject.

#include <JavaScriptCore/JavaScript.h>

#include <cstdint>

#define TICKLOOP_ENGINE_SYMBOL(name) asm(name)

namespace tickloop::engine::jsc {

/// Moves the signal that the collector uses to stop threads. Must precede the first context.
bool configure_signal_for_gc(int signal) TICKLOOP_ENGINE_SYMBOL("JSConfigureSignalForGC");

/// Makes this thread's run loop the engine's main one, unless there is one already. The C API never does.
void initialize_main_thread() TICKLOOP_ENGINE_SYMBOL("_ZN3WTF20initializeMainThreadEv");

/// WTF::MemoryPressureHandler::singleton. The first call needs a main run loop, and keeps that alive for good.
void* memory_pressure_handler() TICKLOOP_ENGINE_SYMBOL("_ZN3WTF21MemoryPressureHandler9singletonEv");

/// `function` is called with (promise, reason) at the end of a drain, for each rejection that has no handler by then.
void set_unhandled_rejection_callback(JSGlobalContextRef, JSObjectRef function, JSValueRef* exception)
    TICKLOOP_ENGINE_SYMBOL("JSGlobalContextSetUnhandledRejectionCallback");

/// A full collection, now. The public JSGarbageCollect only asks for one soon.
void collect_garbage(JSContextRef) TICKLOOP_ENGINE_SYMBOL("JSSynchronousGarbageCollectForDebugging");

/// An object with `heapSize`, `heapCapacity`, `extraMemorySize` and counts of objects. It walks the heap.
JSObjectRef memory_usage_statistics(JSContextRef) TICKLOOP_ENGINE_SYMBOL("JSGetMemoryUsageStatistics");

/// Calls `should_terminate` once script has used that much processor time since it was entered.
void set_execution_time_limit(JSContextGroupRef, double seconds, bool (*should_terminate)(JSContextRef, void* data),
                              void* data) TICKLOOP_ENGINE_SYMBOL("JSContextGroupSetExecutionTimeLimit");

/// Calls `finalizer` at the end of each collection, on any thread.
void add_heap_finalizer(JSContextGroupRef, void (*finalizer)(JSContextGroupRef, void* data), void* data)
    TICKLOOP_ENGINE_SYMBOL("JSContextGroupAddHeapFinalizer");

/// JSC::JSLockHolder: takes the API lock, and keeps the VM alive until it is released.
void construct_lock_holder(void* storage, JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC12JSLockHolderC1ERNS_2VME");
void destroy_lock_holder(void* storage) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC12JSLockHolderD1Ev");
/// The room that its storage is given.
inline constexpr int kLockHolderWords = 4;

void drain_microtasks(JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC2VM15drainMicrotasksEv");

/// The exception that no `catch` or `finally` sees.
JSValueRef termination_exception(JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC2VM26ensureTerminationExceptionEv");

/// Null unless the object is a proxy.
JSObjectRef proxy_target(JSValueRef object) TICKLOOP_ENGINE_SYMBOL("JSObjectGetProxyTarget");

/// Every object starts with a header, of which this byte is its JSC::JSType.
inline constexpr int kCellTypeOffset = 5;

/// A JSC::JSPromise. Its flags are the low bits of their word, until version 2.54 moves them above a pointer.
struct PromiseCell {
  std::uint64_t header;
  void* properties;
  std::uint64_t flags_word;
  /// Only once the promise has settled.
  JSValueRef result;
};
constexpr unsigned promise_flags_shift(unsigned minor_version) {
  return minor_version < 54 ? 0 : 48;
}
/// The status is 0 while pending, 1 once fulfilled and 2 once rejected.
inline constexpr std::uint64_t kPromiseStatusMask = 3;
inline constexpr std::uint64_t kPromiseIsHandled = 4;

/// The engine's own kind of native function. It returns a JSValueRef's bits, where a double is offset as below.
using HostFunction = std::uint64_t (*)(JSGlobalContextRef, void* call_frame);
inline constexpr std::uint64_t kDoubleEncodeOffset = std::uint64_t{1} << 49U;

/// JSC::JSFunction::create. `name` points to a WTF::String, which is one pointer and may be null.
JSObjectRef create_host_function(JSContextGroupRef, JSGlobalContextRef, unsigned length, void* const* name,
                                 HostFunction call, std::uint8_t visibility, std::uint8_t intrinsic,
                                 HostFunction construct, const void* signature)
    TICKLOOP_ENGINE_SYMBOL(
        "_ZN3JSC10JSFunction6createERNS_2VMEPNS_14JSGlobalObjectEjRKN3WTF6StringENS5_11FunctionPtrILNS5_6PtrTagE1EFlS4_"
        "PNS_9CallFrameEELNS5_18FunctionAttributesE2EEENS_24ImplementationVisibilityENS_9IntrinsicESF_PKNS_6DOMJIT9Sign"
        "atureE");

}  // namespace tickloop::engine::jsc
