// BigInts, script objects, futures and closures as the contents of a Value. Objects and arrays have files of their own.

#include "host/foreign.hpp"

#include <fmt/core.h>

#include "boundary/function.hpp"
#include "host/exceptions.hpp"
#include "host/host.hpp"
#include "host/marshal.hpp"
#include "tickloop/script_object.hpp"

namespace tickloop {
namespace host {
namespace {

struct BigInteger final : Foreign {
  BigInteger(std::uint64_t its_bits, bool negative)
      : Foreign(Value::Kind::bigint), bits(its_bits), is_negative(negative) {}

  engine::Value to_script(Host& host) const override {
    return is_negative ? host.context().bigint(static_cast<std::int64_t>(bits)) : host.context().bigint(bits);
  }
  [[nodiscard]] std::string describe() const override {
    return is_negative ? fmt::format("{}n", static_cast<std::int64_t>(bits)) : fmt::format("{}n", bits);
  }
  [[nodiscard]] Identity identity() const override { return {bits, is_negative}; }

  std::uint64_t bits;
  bool is_negative;
};

struct ObjectOfScript final : Foreign {
  explicit ObjectOfScript(std::shared_ptr<KeptValue> kept)
      : Foreign(Value::Kind::script_object), handle(std::move(kept)) {}

  engine::Value to_script(Host& host) const override { return host.find(*handle); }
  [[nodiscard]] std::string describe() const override { return "a script's own object"; }
  [[nodiscard]] Identity identity() const override { return {reinterpret_cast<std::uintptr_t>(handle.get()), 0}; }

  std::shared_ptr<KeptValue> handle;
};

struct PromiseOfScript final : Foreign {
  explicit PromiseOfScript(Future watched) : Foreign(Value::Kind::promise), future(std::move(watched)) {}

  engine::Value to_script(Host& /*host*/) const override { throw UsageError("a Future cannot pass back to script"); }
  [[nodiscard]] std::string describe() const override { return "a promise"; }

  Future future;
};

/// The native function behind every closure, which is its receiver.
class CallClosure final : public detail::Bound {
 public:
  explicit CallClosure(Host& host) : host_(host) {}

  const OpaqueJSValue* invoke(detail::Call& call) override;
  [[nodiscard]] std::size_t arity() const override { return 0; }

 private:
  Host& host_;
};

/// A native function lasts as long as its context, so this is a script's function that the collector can take.
struct Closure final : Foreign {
  explicit Closure(detail::HostFunction bound) : Foreign(Value::Kind::function), function(std::move(bound)) {}

  engine::Value to_script(Host& host) const override {
    engine::Context& context = host.context();
    engine::Root& caller = context.root_for(&engine::kTypeKey<Closure>);
    if (!caller) caller = engine::Root(make_host_function(host, {.body = std::make_unique<CallClosure>(host)}));
    return host.wrappers().wrap_once(
        *this, [&] { return host.bridge("makeClosure").call({caller.get(), context.from(function.body->arity())}); });
  }
  [[nodiscard]] std::string describe() const override { return "a function of the host's"; }

  detail::HostFunction function;
};

const OpaqueJSValue* CallClosure::invoke(detail::Call& call) {
  const Wrapped* const wrapped = host_.wrappers().find({call.context, call.receiver});
  if (wrapped == nullptr) throw script_ended();
  const auto closure = std::static_pointer_cast<const Foreign>(wrapped->reference.owner);
  detail::Bound& body = *static_cast<const Closure&>(*closure).function.body;
  try {
    return body.invoke(call);
  } catch (const ConversionError& error) {
    throw boundary::Callee{"anonymous", body.arity()}.refusal(error, call);
  }
}

}  // namespace

const Value& Readings::for_choice(std::size_t index) const {
  if (each[index].refusal) std::rethrow_exception(each[index].refusal);
  return each[index].value ? *each[index].value : *each[first].value;
}

engine::Value Readings::to_script(Host& host) const {
  return host::to_script(host, for_choice(first));
}

Value copy_bigint(engine::Value bigint) {
  if (const auto positive = bigint.to_uint64()) return detail::make_bigint(*positive, false);
  if (const auto negative = bigint.to_int64()) return detail::make_bigint(static_cast<std::uint64_t>(*negative), true);
  throw ConversionError("a bigint that fits in 64 bits", "a larger one");
}

Value refer_to_object(std::shared_ptr<KeptValue> object) {
  return make_foreign<ObjectOfScript>(std::move(object));
}

Value hold_future(Future future) {
  return make_foreign<PromiseOfScript>(std::move(future));
}

}  // namespace host

Value detail::make_bigint(std::uint64_t bits, bool is_signed) {
  return host::make_foreign<host::BigInteger>(bits, is_signed && static_cast<std::int64_t>(bits) < 0);
}

std::uint64_t detail::read_bigint(const Value& value, bool is_signed) {
  const auto& integer = host::read_foreign<host::BigInteger>(value, "a bigint");
  const bool is_negative_here = is_signed && static_cast<std::int64_t>(integer.bits) < 0;
  if (is_negative_here == integer.is_negative) return integer.bits;
  throw ConversionError(
      is_signed ? "a bigint from -(2n ** 63n) to 2n ** 63n - 1n" : "a bigint from 0n to 2n ** 64n - 1n",
      integer.describe());
}

Value detail::make_closure(HostFunction function) {
  return host::make_foreign<host::Closure>(std::move(function));
}

ScriptObject Convert<ScriptObject>::from(const Value& value) {
  if (value.kind() == Value::Kind::object || value.kind() == Value::Kind::array) {
    throw ConversionError("a script's own object", "a copy of one");
  }
  return ScriptObject(host::read_foreign<host::ObjectOfScript>(value, "an object").handle);
}

Value Convert<ScriptObject>::to(const ScriptObject& object) {
  host::require_state(object.handle_);
  return host::refer_to_object(object.handle_);
}

Future Convert<Future>::from(const Value& value) {
  return host::read_foreign<host::PromiseOfScript>(value, "a promise").future;
}

}  // namespace tickloop
