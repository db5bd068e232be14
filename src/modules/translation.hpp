#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tickloop::modules {

/// How JSX is compiled, unless the source has a pragma. js/transform/jsx-settings.ts has the defaults for what is
/// empty.
struct JsxSettings {
  bool is_automatic = false;
  std::string factory;
  std::string fragment;
  std::string import_source;

  bool operator==(const JsxSettings&) const = default;
};

/// What is known of a source before it is parsed. js/transform/translate.ts describes the values.
struct Dialect {
  std::string_view language;  ///< "javascript", "typescript" or "either".
  std::string_view goal;      ///< "module", "commonjs", "detect" or "script".
  /// Set if the source may have JSX.
  std::optional<JsxSettings> jsx;
  /// Whether the parser may step over code that needs no rewriting, and so leave its faults for the engine to find.
  bool may_skim = true;

  bool operator==(const Dialect&) const = default;
};

/// A source, made into code that the engine can run. It depends on nothing but the text and its Dialect.
struct Translation {
  /// For an ES module, the head of the generator that `body` goes in: ASCII, on one line. Empty for anything else.
  std::string prologue;
  std::string body;
  /// For an ES module, its imports and exports as JSON.
  std::string interface;
  /// Source-map mappings from `body` to the JavaScript that was parsed.
  std::string edits_map;
  /// Mappings from that JavaScript to the source: one for each step that moved something, with a space between them.
  std::string types_map;

  bool operator==(const Translation&) const = default;
};

}  // namespace tickloop::modules
