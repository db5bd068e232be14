#pragma once

// Memory that the host and scripts both read and write.

#include <algorithm>
#include <span>

#include "tickloop/value.hpp"

namespace tickloop {

namespace detail {

/// What SharedArray does that does not depend on the element.
class AnyArray {
 public:
  /// Throws ConversionError unless the value is a shared array of that kind.
  AnyArray(const Value& value, Element element);
  AnyArray(Element element, std::size_t length);

  [[nodiscard]] std::span<std::byte> bytes() const {
    if (!block_) refuse_moved_from();
    return bytes_;
  }
  [[nodiscard]] Value value() const;
  bool operator==(const AnyArray& other) const { return block_ == other.block_; }

 private:
  [[noreturn]] static void refuse_moved_from();

  std::shared_ptr<const host::Foreign> block_;
  std::span<std::byte> bytes_;
};

}  // namespace detail

/// An array of numbers that script sees as a typed array, such as a Float32Array for `float`, with no copy.
///
/// It is a handle, as a shared_ptr is: its copies are the same array, and `const` does not protect the elements. The
/// memory never moves, and lasts while the host or any script has it. Nothing locks it, so another thread may touch it
/// only while no script does.
template <detail::ArrayElement Element>
class SharedArray {
 public:
  /// That many zeros. Throws std::length_error for more than 4 GiB, which is the engine's limit.
  explicit SharedArray(std::size_t size) : array_(detail::element_of<Element>(), size) {}
  /// A copy of the elements.
  explicit SharedArray(std::span<const Element> elements) : SharedArray(elements.size()) {
    std::copy(elements.begin(), elements.end(), data());
  }

  [[nodiscard]] std::span<Element> span() const { return {data(), size()}; }
  [[nodiscard]] Element* data() const { return reinterpret_cast<Element*>(array_.bytes().data()); }
  [[nodiscard]] std::size_t size() const { return array_.bytes().size() / sizeof(Element); }
  Element& operator[](std::size_t index) const { return data()[index]; }
  [[nodiscard]] Element* begin() const { return data(); }
  [[nodiscard]] Element* end() const { return data() + size(); }

  /// Whether the two are the same memory.
  bool operator==(const SharedArray& other) const = default;

 private:
  friend struct detail::DefaultConvert<SharedArray>;
  explicit SharedArray(detail::AnyArray array) : array_(std::move(array)) {}

  detail::AnyArray array_;
};

namespace detail {

template <class T>
struct DefaultConvert<SharedArray<T>> : ArrayFormed<Form::Kind::shared_array, T> {
  static SharedArray<T> from(const Value& value) { return SharedArray<T>(AnyArray(value, element_of<T>())); }
  static Value to(const SharedArray<T>& array) { return array.array_.value(); }
};

/// Script gets a copy, since it may keep what it is given. As a parameter, a span is a view: see host_cast.hpp.
template <class T, std::size_t Length>
  requires ArrayElement<std::remove_const_t<T>>
struct DefaultConvert<std::span<T, Length>> : ArrayFormed<Form::Kind::typed_array, std::remove_const_t<T>> {
  static Value to(std::span<T, Length> elements) {
    return SharedArray<std::remove_const_t<T>>(std::span<const T>(elements));
  }
};

}  // namespace detail
}  // namespace tickloop
