#pragma once

// Everything that tickloop uses of JavaScriptCore beyond its installed headers. The library exports these symbols but
// does not promise to keep them, so cmake/EngineSymbols.cmake checks each one that TICKLOOP_ENGINE_SYMBOL names, and
// tests/unit/engine_test.cpp checks that each still behaves as described. proofs.cpp checks the layouts at start-up.
//
// A member function is declared as a plain one that takes `this` first. A context group is a JSC::VM, and a global
// context is a JSC::JSGlobalObject.

#include <JavaScriptCore/JavaScript.h>

#include <cstdint>
#include <span>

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
/// The same, of only the objects that have been made since the last collection.
void collect_young_garbage(JSContextRef) TICKLOOP_ENGINE_SYMBOL("JSSynchronousEdenCollectForDebugging");

/// Tells the collector that an object has taken this much memory outside the heap.
void report_extra_memory(JSContextRef, std::size_t bytes) TICKLOOP_ENGINE_SYMBOL("JSReportExtraMemoryCost");

/// Members of JSC::Heap that only add up its counters. The second is what objects own outside the heap.
std::size_t heap_capacity(const void* heap) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC4Heap8capacityEv");
std::size_t heap_extra_memory(const void* heap) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC4Heap15extraMemorySizeEv");

/// The part of a JSC::Heap by which it schedules collections. All are in bytes, and include memory outside the heap.
struct HeapCounters {
  std::size_t after_collection;
  std::size_t after_full_collection;
  std::size_t before_full_collection;
  std::size_t after_young_collection;
  std::size_t before_young_collection;
  // These start again at each collection.
  std::size_t in_large_allocations;
  std::size_t last_large_allocation;
  std::size_t in_small_allocations;
};
inline constexpr std::size_t kHeapCountersOffset = 0x40;
/// A heap lies in its context group, at an offset that differs in every version and is less than this.
inline constexpr std::size_t kFarthestHeapOffset = 1024;

/// Starts a thread that notes the stack every millisecond, for as long as the group lasts and script is running in it.
bool enable_sampling(JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("JSContextGroupEnableSamplingProfiler");
void disable_sampling(JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("JSContextGroupDisableSamplingProfiler");
/// The samples since the last call, as JSON. The caller releases it.
JSStringRef take_samples(JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("JSContextGroupTakeSamplesFromSamplingProfiler");

/// Calls `should_terminate` once script has used that much processor time since it was entered.
void set_execution_time_limit(JSContextGroupRef, double seconds, bool (*should_terminate)(JSContextRef, void* data),
                              void* data) TICKLOOP_ENGINE_SYMBOL("JSContextGroupSetExecutionTimeLimit");

/// Calls `finalizer` at the end of each collection, on any thread.
void add_heap_finalizer(JSContextGroupRef, void (*finalizer)(JSContextGroupRef, void* data), void* data)
    TICKLOOP_ENGINE_SYMBOL("JSContextGroupAddHeapFinalizer");
void remove_heap_finalizer(JSContextGroupRef, void (*finalizer)(JSContextGroupRef, void* data), void* data)
    TICKLOOP_ENGINE_SYMBOL("JSContextGroupRemoveHeapFinalizer");

/// A weak reference, which gives null from the collection that finds its object dead. Release it before its group.
void* create_weak(JSContextGroupRef, JSValueRef object) TICKLOOP_ENGINE_SYMBOL("JSWeakCreate");
JSValueRef weak_target(void* weak) TICKLOOP_ENGINE_SYMBOL("JSWeakGetObject");
void release_weak(JSContextGroupRef, void* weak) TICKLOOP_ENGINE_SYMBOL("JSWeakRelease");

/// JSC::JSLockHolder: takes the API lock, and keeps the VM alive until it is released.
void construct_lock_holder(void* storage, JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC12JSLockHolderC1ERNS_2VME");
void destroy_lock_holder(void* storage) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC12JSLockHolderD1Ev");
/// The room that its storage is given, and that of the next two.
inline constexpr int kLockHolderWords = 4;

/// JSC::JSLock::DropAllLocks: lets go of a lock however often it is held, without running promise jobs.
void drop_locks(void* storage, JSContextGroupRef) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC6JSLock12DropAllLocksC1ERNS_2VME");
void retake_locks(void* storage) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC6JSLock12DropAllLocksD1Ev");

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

/// A WTF::Ref, RefPtr or String that is never released. Having a destructor is what makes it be returned as they are.
struct Owned {
  void* pointer;
  ~Owned() {}  // NOLINT(modernize-use-equals-default)
};

/// WTF::StringImpl::create, and create8BitIfPossible.
Owned copy_latin1(std::span<const char>)
    TICKLOOP_ENGINE_SYMBOL("_ZN3WTF10StringImpl6createESt4spanIKhLm18446744073709551615EE");
Owned copy_utf16(std::span<const char16_t>)
    TICKLOOP_ENGINE_SYMBOL("_ZN3WTF10StringImpl20create8BitIfPossibleESt4spanIKDsLm18446744073709551615EE");
/// Gives a JSStringRef that has taken over what one of those two made, which must not be empty.
Owned adopt_characters(Owned* characters) TICKLOOP_ENGINE_SYMBOL("_ZN14OpaqueJSString9tryCreateEON3WTF6StringE");
/// Gives a script's string that shares them, and adds one reference if there are two characters or more.
JSValueRef make_string(JSContextGroupRef, void* characters)
    TICKLOOP_ENGINE_SYMBOL("_ZN3JSC25jsStringWithCacheSlowCaseERNS_2VMERN3WTF10StringImplE");

/// JSC::VMEntryScope, and what its constructor and destructor do for the outermost entry into script.
struct EntryScope {
  JSContextGroupRef group;
  JSGlobalContextRef global;
};
void set_up_entry(EntryScope*) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC12VMEntryScope9setUpSlowEv");
void tear_down_entry(EntryScope*) TICKLOOP_ENGINE_SYMBOL("_ZN3JSC12VMEntryScope12tearDownSlowEv");

/// Joins the pieces of a string that was made by concatenation. With no context, a lack of memory leaves it a rope.
const void* resolve_rope(JSValueRef string, JSGlobalContextRef)
    TICKLOOP_ENGINE_SYMBOL("_ZNK3JSC12JSRopeString11resolveRopeEPNS_14JSGlobalObjectE");

/// The engine's own kind of native function. It gets a layout::CallFrame, and returns a JSValueRef's bits.
using HostFunction = std::uint64_t (*)(JSGlobalContextRef, void* call_frame);

/// What a WTF::Function of that signature points to.
class CallableWrapper {
 public:
  virtual ~CallableWrapper() = default;
  virtual std::uint64_t call(JSGlobalContextRef, void* call_frame) = 0;
};

/// JSC::JSNativeStdFunction::create, which takes over `*body`. `name` points to a WTF::String, which is one pointer
/// and may be null.
JSObjectRef create_native_function(JSContextGroupRef, JSGlobalContextRef, unsigned length, void* const* name,
                                   CallableWrapper** body, std::uint8_t intrinsic, HostFunction construct)
    TICKLOOP_ENGINE_SYMBOL(
        "_ZN3JSC19JSNativeStdFunction6createERNS_2VMEPNS_14JSGlobalObjectEjRKN3WTF6StringEONS5_8FunctionIFlS4_PNS_9Call"
        "FrameEEEENS_9IntrinsicENS5_11FunctionPtrILNS5_6PtrTagE1ESC_LNS5_18FunctionAttributesE2EEE");

/// The `construct` of a function that is no constructor.
std::uint64_t refuse_to_construct(JSGlobalContextRef, void* call_frame)
    TICKLOOP_ENGINE_SYMBOL("_ZN3JSC29callHostFunctionAsConstructorEPNS_14JSGlobalObjectEPNS_9CallFrameE");

/// Has the running native function throw `thrown` when it returns.
void* throw_exception(JSContextGroupRef, JSGlobalContextRef, JSValueRef thrown)
    TICKLOOP_ENGINE_SYMBOL("_ZN3JSC2VM14throwExceptionEPNS_14JSGlobalObjectENS_7JSValueE");

}  // namespace tickloop::engine::jsc
