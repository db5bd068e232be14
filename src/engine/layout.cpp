#include "engine/layout.hpp"

#include <array>
#include <atomic>
#include <cmath>
#include <limits>
#include <string_view>

#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/proofs.hpp"

namespace tickloop::engine::layout {
namespace {

/// Two threads may make their first contexts at once.
constinit std::atomic<std::uint8_t> int8_array_type = 0;

const ViewCell& view_cell(JSValueRef view) {
  return *reinterpret_cast<const ViewCell*>(view);
}

bool values_are_as_described(JSContextRef context) {
  const auto encodes = [&](double number) {
    const JSValueRef value = JSValueMakeNumber(context, number);
    return value == encode_number(number) && decode_number(value) == number;
  };
  return bits_of(JSValueMakeUndefined(context)) == kUndefined && bits_of(JSValueMakeNull(context)) == kNull &&
         bits_of(JSValueMakeBoolean(context, false)) == kFalse && bits_of(JSValueMakeBoolean(context, true)) == kTrue &&
         encodes(-7) && encodes(1.5) && encodes(-1e300);
}

bool string_is_as_described(Context& context, std::string_view text, std::uint32_t length, bool is_latin1) {
  const auto& cell = *reinterpret_cast<const StringCell*>(context.from(text).raw());
  if (cell.is_rope()) return false;
  const Characters& characters = *cell.characters;
  return characters.length == length && ((characters.flags & Characters::kIsLatin1) != 0) == is_latin1 &&
         *static_cast<const char*>(characters.data) == text.front();
}

bool views_are_as_described(Context& context) {
  // Static, since the views outlive this call.
  static constinit std::array<std::int32_t, 3> integers{};
  static constinit std::array<double, 2> doubles{};
  const ViewCell& first = view_cell(context.view(integers).raw());
  const ViewCell& second = view_cell(context.view(doubles).raw());
  int8_array_type = first.type - static_cast<std::uint8_t>(Element::int32);
  return second.type - int8_array_type == static_cast<int>(Element::float64) &&
         first.data == reinterpret_cast<std::byte*>(integers.data()) && first.length == integers.size() &&
         second.length == doubles.size() && first.mode != 0 && (first.mode & ViewCell::kResizable) == 0;
}

class FrameProbe final : public detail::Bound {
 public:
  const OpaqueJSValue* invoke(detail::Call& call) override {
    const bool holds = call.arguments.size() == 2 && bits_of(call.arguments[1]) == kTrue;
    return value_of(holds ? kTrue : kFalse);
  }
  [[nodiscard]] std::size_t arity() const override { return 2; }
};

bool frames_are_as_described(Context& context) {
  const Value probe = context.function({.body = std::make_unique<FrameProbe>()});
  return probe.call({context.null(), context.from(true)}).to_boolean();
}

}  // namespace

const OpaqueJSValue* encode_number(double number) {
  using Range = std::numeric_limits<std::int32_t>;
  if (number >= Range::min() && number <= Range::max()) {
    const auto whole = static_cast<std::int32_t>(number);
    const bool is_negative_zero = whole == 0 && std::signbit(number);
    if (whole == number && !is_negative_zero) return value_of(kNumberBits | static_cast<std::uint32_t>(whole));
  }
  // Any other NaN could pass for a pointer.
  if (std::isnan(number)) number = std::numeric_limits<double>::quiet_NaN();
  return value_of(std::bit_cast<std::uint64_t>(number) + kDoubleOffset);
}

std::uint8_t first_view_type() {
  return int8_array_type.load(std::memory_order_relaxed);
}

void prove(Context& context) {
  require_layout(values_are_as_described(context.raw()), "numbers");
  require_layout(string_is_as_described(context, "plain", 5, true), "strings");
  require_layout(string_is_as_described(context, "a€", 2, false), "strings");
  require_layout(views_are_as_described(context), "typed arrays");
  require_layout(frames_are_as_described(context), "call frames");
}

}  // namespace tickloop::engine::layout
