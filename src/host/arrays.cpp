#include "host/arrays.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "boundary/cast.hpp"
#include "host/foreign.hpp"
#include "host/host.hpp"

namespace tickloop {
namespace host {
namespace {

using ViewKind = engine::layout::Element;

struct ElementFacts {
  ViewKind kind;
  std::size_t size;
};

/// In the order of detail::Element.
constexpr std::array<ElementFacts, 11> kElementFacts{{
    {ViewKind::int8, 1},
    {ViewKind::uint8, 1},
    {ViewKind::int16, 2},
    {ViewKind::uint16, 2},
    {ViewKind::int32, 4},
    {ViewKind::uint32, 4},
    {ViewKind::bigint64, 8},
    {ViewKind::biguint64, 8},
    {ViewKind::float32, 4},
    {ViewKind::float64, 8},
    {ViewKind::uint8, 1},
}};

/// In the order of ViewKind.
constexpr std::array<std::string_view, 13> kViewNames = {
    "Int8Array",    "Uint8Array",   "Uint8ClampedArray", "Int16Array",    "Uint16Array",    "Int32Array", "Uint32Array",
    "Float16Array", "Float32Array", "Float64Array",      "BigInt64Array", "BigUint64Array", "DataView"};

constexpr std::size_t kMostSharedBytes = std::size_t{1} << 32U;

const ElementFacts& facts_of(detail::Element element) {
  return kElementFacts[static_cast<std::size_t>(element)];
}

std::string with_article(ViewKind kind) {
  const std::string_view name = kViewNames[static_cast<std::size_t>(kind)];
  return fmt::format("{} {}", name.starts_with("Int") ? "an" : "a", name);
}

bool can_view(ViewKind kind, detail::Element element) {
  if (kind == ViewKind::uint8_clamped) kind = ViewKind::uint8;
  return element == detail::Element::byte || kind == facts_of(element).kind;
}

[[noreturn]] void refuse_array(engine::Value value, const std::string& expected) {
  if (const auto view = engine::view_of(value)) throw ConversionError(expected, with_article(view->element));
  boundary::refuse(value, expected);
}

/// The engine has a share of the memory and none of this, whose owners are therefore the host and each wrapper.
struct SharedBlock final : Foreign {
  SharedBlock(detail::Element its_element, std::size_t length)
      : Foreign(Value::Kind::typed_array), element(its_element) {
    const std::size_t size = facts_of(element).size;
    if (length > kMostSharedBytes / size) throw std::length_error("a SharedArray can hold at most 4 GiB");
    // To the engine, a buffer at no address is one that has been detached.
    memory.reset(std::calloc(std::max<std::size_t>(length, 1), size), std::free);
    if (!memory) throw std::bad_alloc();
    bytes = {static_cast<std::byte*>(memory.get()), length * size};
  }

  engine::Value to_script(Host& host) const override {
    return host.wrappers().wrap_once(*this, [&] { return host.context().view(facts_of(element).kind, bytes, memory); });
  }
  [[nodiscard]] std::string describe() const override { return a_typed_array_of(element); }

  detail::Element element;
  std::shared_ptr<void> memory;
  std::span<std::byte> bytes;
};

}  // namespace

std::string_view typed_array_name(detail::Element element) {
  return kViewNames[static_cast<std::size_t>(facts_of(element).kind)];
}

std::string a_typed_array_of(detail::Element element) {
  return with_article(facts_of(element).kind);
}

detail::Element element_in(const Value& array) {
  return read_foreign<SharedBlock>(array, "a typed array").element;
}

std::optional<Value> find_shared_array(Host& host, engine::Value value) {
  const Wrapped* const record = engine::view_of(value) ? host.wrappers().find(value) : nullptr;
  if (record == nullptr) return std::nullopt;
  return ValueAccess::make(std::static_pointer_cast<const Foreign>(record->reference.owner));
}

void refuse_as_shared_array(engine::Value value, detail::Element element) {
  const std::string expected = a_typed_array_of(element) + " that the host has shared";
  if (engine::view_of(value)) throw ConversionError(expected, "one of script's own");
  boundary::refuse(value, expected);
}

}  // namespace host

namespace detail {

AnyArray::AnyArray(Element element, std::size_t length) {
  auto block = std::make_shared<host::SharedBlock>(element, length);
  bytes_ = block->bytes;
  block_ = std::move(block);
}

AnyArray::AnyArray(const Value& value, Element element) {
  const std::string expected = host::a_typed_array_of(element);
  const auto& block = host::read_foreign<host::SharedBlock>(value, expected);
  if (host::facts_of(block.element).kind != host::facts_of(element).kind)
    throw ConversionError(expected, block.describe());
  block_ = block.shared_from_this();
  bytes_ = block.bytes;
}

Value AnyArray::value() const {
  host::require_state(block_);
  return ValueAccess::make(block_);
}

void AnyArray::refuse_moved_from() {
  throw UsageError("this SharedArray has been moved from");
}

ArrayArgument::ArrayArgument(Call& call, Element element, bool is_written, bool may_be_empty)
    : call_(call), position_(call.converted), value_(call.next()), element_(element), is_written_(is_written) {
  const engine::Value value = value_;
  if (may_be_empty && (value.is_undefined() || value.is_null())) {
    value_.raw = nullptr;
  } else {
    const std::optional<engine::View> view = engine::view_of(value);
    if (!view || !host::can_view(view->element, element)) {
      host::refuse_array(value, element == Element::byte ? "a typed array" : host::a_typed_array_of(element));
    }
    call.context.hold_view(value);
  }
  ++call.converted;
}

std::span<std::byte> ArrayArgument::bytes(std::size_t length) {
  const engine::View view = *engine::view_of(value_);
  if (length != std::dynamic_extent && view.bytes.size() != length * host::facts_of(element_).size) {
    call_.converted = position_;
    throw ConversionError(fmt::format("{} of length {}", host::a_typed_array_of(element_), length),
                          fmt::format("one of length {}", view.bytes.size() / host::facts_of(element_).size));
  }
  if (!view.is_resizable) return view.bytes;
  copy_.assign(view.bytes.begin(), view.bytes.end());
  return copy_;
}

ArrayArgument::~ArrayArgument() {
  if (is_empty()) return;
  call_.context.release_view();
  if (copy_.empty() || !is_written_) return;
  const std::span<std::byte> present = engine::view_of(value_)->bytes;
  std::copy_n(copy_.begin(), std::min(copy_.size(), present.size()), present.begin());
}

}  // namespace detail
}  // namespace tickloop
