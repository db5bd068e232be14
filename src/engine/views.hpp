#pragma once

// Views of script's own memory. Each is valid until script next runs.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/layout.hpp"
#include "engine/value.hpp"

namespace tickloop::engine {

/// A string's characters, which the engine keeps in one of two forms. The other member is empty.
struct Text {
  std::string_view latin1;
  std::u16string_view utf16;

  [[nodiscard]] std::size_t length() const { return latin1.size() + utf16.size(); }
  /// Whether `latin1` is the whole text, and is UTF-8 as it stands.
  [[nodiscard]] bool is_ascii() const;
  /// A lone surrogate becomes U+FFFD.
  [[nodiscard]] std::string to_utf8() const;
};

/// `string` must be one.
Text text_of(Value string);

/// The memory of a typed array or a DataView.
struct View {
  layout::Element element;
  std::span<std::byte> bytes;
  /// Whether script can change the size of its buffer.
  bool is_resizable;
};

std::optional<View> view_of(Value value);

}  // namespace tickloop::engine
