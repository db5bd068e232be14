#pragma once

// How the engine lays out values, call frames, strings and typed arrays. Reading these directly is what makes a native
// call cheap, and a view free of copying. The engine promises none of it, so layout.cpp proves it all at start-up.

#include <bit>
#include <cstddef>
#include <cstdint>

struct OpaqueJSValue;

namespace tickloop::engine {

class Context;

namespace layout {

// A value is 64 bits: a pointer to a cell, one of these constants, or a number.
inline constexpr std::uint64_t kUndefined = 0xA;
inline constexpr std::uint64_t kNull = 0x2;
inline constexpr std::uint64_t kFalse = 0x6;
inline constexpr std::uint64_t kTrue = 0x7;
/// A 32-bit integer has all of these bits, and a double has some once it is offset.
inline constexpr std::uint64_t kNumberBits = 0xFFFE'0000'0000'0000;
inline constexpr std::uint64_t kDoubleOffset = std::uint64_t{1} << 49U;

inline std::uint64_t bits_of(const OpaqueJSValue* value) {
  return std::bit_cast<std::uint64_t>(value);
}
inline const OpaqueJSValue* value_of(std::uint64_t bits) {
  return std::bit_cast<const OpaqueJSValue*>(bits);
}

inline bool is_number(const OpaqueJSValue* value) {
  return (bits_of(value) & kNumberBits) != 0;
}
inline bool is_cell(const OpaqueJSValue* value) {
  return (bits_of(value) & (kNumberBits | kNull)) == 0;
}

inline double decode_number(const OpaqueJSValue* value) {
  const std::uint64_t bits = bits_of(value);
  if ((bits & kNumberBits) == kNumberBits) return static_cast<std::int32_t>(bits);
  return std::bit_cast<double>(bits - kDoubleOffset);
}
const OpaqueJSValue* encode_number(double number);

/// What a native function finds on the stack. Its arguments follow.
struct CallFrame {
  const void* caller;
  const void* return_address;
  const void* code_block;
  const OpaqueJSValue* callee;
  std::uint32_t count_with_receiver;
  std::uint32_t call_site;
  const OpaqueJSValue* receiver;
};

/// WTF::StringImpl.
struct Characters {
  static constexpr std::uint32_t kIsLatin1 = 1U << 2U;

  std::uint32_t references;
  std::uint32_t length;
  const void* data;
  std::uint32_t flags;
};

/// JSC::JSString. Until a rope is resolved, the lowest bit of `characters` is set.
struct StringCell {
  std::uint64_t header;
  const Characters* characters;

  [[nodiscard]] bool is_rope() const { return (std::bit_cast<std::uintptr_t>(characters) & 1U) != 0; }
};

/// The engine numbers its kinds of typed array in this order.
enum class Element : std::uint8_t {
  int8,
  uint8,
  uint8_clamped,
  int16,
  uint16,
  int32,
  uint32,
  float16,
  float32,
  float64,
  bigint64,
  biguint64,
  data_view,
};

/// JSC::JSArrayBufferView.
struct ViewCell {
  /// With either of these bits in `mode` its buffer can be resized, and `length` is not kept up to date.
  static constexpr std::uint8_t kResizable = 0b110;
  /// Until it has a buffer, a small array's elements are in the collector's heap, and getting one moves them.
  static constexpr std::uint8_t kHasBuffer = 0b1000;

  std::uint32_t structure;
  std::uint8_t indexing;
  std::uint8_t type;
  std::uint16_t flags;
  const void* properties;
  std::byte* data;
  /// In elements.
  std::size_t length;
  std::size_t byte_offset;
  std::uint8_t mode;
};

/// ViewCell::type of an Int8Array, which differs between versions of the engine.
std::uint8_t first_view_type();

/// Refuses the engine unless all of this holds. Needs a Scope.
void prove(Context& context);

}  // namespace layout
}  // namespace tickloop::engine
