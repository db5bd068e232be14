#include "engine/context.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/layout.hpp"
#include "engine/private_api.hpp"
#include "engine/proofs.hpp"
#include "engine/setup.hpp"
#include "engine/string.hpp"
#include "engine/views.hpp"

namespace tickloop::engine {
namespace {

constexpr std::array kErrorTypeNames = {"Error", "TypeError", "RangeError", "SyntaxError"};

template <class Element>
Value make_view(Context& context, JSTypedArrayType type, std::span<Element> memory) {
  JSValueRef exception = nullptr;
  const JSValueRef view = JSObjectMakeTypedArrayWithBytesNoCopy(context.raw(), type, memory.data(), memory.size_bytes(),
                                                                nullptr, nullptr, &exception);
  context.check(exception);
  return {context, view};
}

}  // namespace

thread_local constinit Context* Context::current_ = nullptr;

Context::Scope::Scope(Context& context) : context_(context), outer_(current_) {
  if (context.raw_ == nullptr) throw Terminated();
  static_assert(sizeof lock_holder_ == jsc::kLockHolderWords * sizeof(void*));
  // Taking the lock is what points the thread at a context's own table of strings. So if this context leads back to the
  // outer one, that must take its lock anew.
  if (outer_ != nullptr && outer_ != &context) jsc::drop_locks(dropped_locks_.data(), outer_->group_);
  jsc::construct_lock_holder(lock_holder_.data(), context.group_);
  if (++context.depth_ == 1) ++context.entries_;
  current_ = &context;
  if (!context.held_views_.empty()) context.pin_held_views();
}

Context::Scope::~Scope() {
  // Closing under the lock is the only way to drop queued promise jobs: releasing it first would run them.
  if (--context_.depth_ == 0 && context_.terminating_) context_.close();
  jsc::destroy_lock_holder(lock_holder_.data());
  if (outer_ != nullptr && outer_ != &context_) jsc::retake_locks(dropped_locks_.data());
  current_ = outer_;
  if (context_.depth_ > 0) return;
  context_.instances_.release_collected();
  context_.announce_collections();
}

Context::Context(std::optional<int> collector_signal, Group group)
    : passes_group_on_(group == Group::passed_on),
      raw_(create_global_context(collector_signal, passes_group_on_ ? &group_origin_ : nullptr)),
      group_(JSContextGetGroup(raw_)) {
  prove_layouts(*this);
  const Scope scope(*this);
  for (std::size_t type = 0; type < error_types_.size(); ++type) {
    error_types_[type] = Root(global().get(kErrorTypeNames[type]));
  }
  // The watchdog cannot allocate this exception at the moment when it needs it.
  jsc::termination_exception(group_);
}

// NOLINTNEXTLINE(bugprone-exception-escape): Scope throws only for a closed context.
Context::~Context() {
  if (raw_ == nullptr) return;
  terminate();
  const Scope closing(*this);
}

void Context::stay_in_script() {
  static_assert(sizeof lasting_entry_ == sizeof(jsc::EntryScope));
  if (lasting_entry_[0] != nullptr || depth_ != 1) return;
  lasting_entry_ = {group_, raw_};
  jsc::set_up_entry(reinterpret_cast<jsc::EntryScope*>(lasting_entry_.data()));
}

void Context::leave_script() {
  if (lasting_entry_[0] == nullptr || depth_ > 1) return;
  jsc::tear_down_entry(reinterpret_cast<jsc::EntryScope*>(lasting_entry_.data()));
  lasting_entry_ = {};
}

void Context::close() noexcept {
  leave_script();
  set_collection_observer(nullptr);
  while (roots_ != nullptr) {
    roots_->reset();
  }
  *is_open_ = false;
  if (passes_group_on_) {
    if (watch_check_) jsc::set_execution_time_limit(group_, std::numeric_limits<double>::infinity(), nullptr, nullptr);
    instances_.disown_all();
    offer_spare_group(raw_, group_origin_);
  }
  JSGlobalContextRelease(std::exchange(raw_, nullptr));
}

void Context::check(const OpaqueJSValue* exception) {
  if (terminating_) throw Terminated();
  if (exception != nullptr) throw ScriptError(Value(*this, exception));
}

Value Context::undefined() {
  return {*this, layout::value_of(layout::kUndefined)};
}
Value Context::null() {
  return {*this, layout::value_of(layout::kNull)};
}
Value Context::global() {
  return {*this, JSContextGetGlobalObject(raw_)};
}
Value Context::object() {
  return {*this, JSObjectMake(raw_, nullptr, nullptr)};
}
Value Context::array() {
  return {*this, JSObjectMakeArray(raw_, 0, nullptr, nullptr)};
}
Value Context::boolean(bool value) {
  return {*this, layout::value_of(value ? layout::kTrue : layout::kFalse)};
}
Value Context::number(double value) {
  return {*this, layout::encode_number(value)};
}
Value Context::bigint(std::int64_t integer) {
  JSValueRef exception = nullptr;
  const Value made(*this, JSBigIntCreateWithInt64(raw_, integer, &exception));
  check(exception);
  return made;
}
Value Context::bigint(std::uint64_t integer) {
  JSValueRef exception = nullptr;
  const Value made(*this, JSBigIntCreateWithUInt64(raw_, integer, &exception));
  check(exception);
  return made;
}
Value Context::view(std::span<std::int32_t> memory) {
  return make_view(*this, kJSTypedArrayTypeInt32Array, memory);
}
Value Context::view(std::span<double> memory) {
  return make_view(*this, kJSTypedArrayTypeFloat64Array, memory);
}

Value Context::bytes(std::span<const std::byte> data) {
  JSValueRef exception = nullptr;
  const Value array(*this, JSObjectMakeTypedArray(raw_, kJSTypedArrayTypeUint8Array, data.size(), &exception));
  check(exception);
  std::ranges::copy(data, view_of(array)->bytes.begin());
  return array;
}

Value Context::bytes(std::vector<std::byte>&& data) {
  // Below this, a copy into the engine's own heap is the cheaper way.
  constexpr std::size_t kFewestToAdopt = 4096;
  // The collector would know nothing of spare capacity.
  if (data.size() < kFewestToAdopt || data.size() < data.capacity() / 2) return bytes(std::span<const std::byte>(data));
  auto* const owner = new std::vector<std::byte>(std::move(data));
  const auto release = [](void* /*bytes*/, void* vector) { delete static_cast<std::vector<std::byte>*>(vector); };
  JSValueRef exception = nullptr;
  const JSValueRef array = JSObjectMakeTypedArrayWithBytesNoCopy(raw_, kJSTypedArrayTypeUint8Array, owner->data(),
                                                                 owner->size(), release, owner, &exception);
  check(exception);
  return {*this, array};
}

Value Context::parse_json(std::string_view text) {
  const JSValueRef parsed = JSValueMakeFromJSONString(raw_, String(text).raw());
  if (parsed == nullptr) throw NativeError(ErrorType::syntax_error, "", "The text is not valid JSON");
  return {*this, parsed};
}

Value Context::error(ErrorType type, std::string_view code, std::string_view message) {
  const Value error = error_types_.at(static_cast<std::size_t>(type)).get().call({from(message)});
  if (!code.empty()) error.set("code", from(code));
  return error;
}

Value Context::evaluate(std::string_view source, std::string_view url, int first_line) {
  if (terminating_) throw Terminated();
  JSValueRef exception = nullptr;
  const JSValueRef result =
      JSEvaluateScript(raw_, String(source).raw(), nullptr, String(url).raw(), first_line, &exception);
  check(exception);
  return {*this, result};
}

}  // namespace tickloop::engine
