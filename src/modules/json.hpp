#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tickloop::modules {

/// A JSON value, with as much detail as a package.json and a source map need. An object's members keep their order.
struct JsonValue {
  enum class Kind { null, string, array, object, other };

  Kind kind = Kind::null;
  std::string key;   ///< This value's name in the object that holds it.
  std::string text;  ///< A string's content, or how a number or boolean is spelled.
  std::vector<JsonValue> children;

  /// As in JSON.parse, the last of several members with one name counts.
  [[nodiscard]] const JsonValue* member(std::string_view name) const;
  /// Empty unless the member is a string.
  [[nodiscard]] std::string_view string_member(std::string_view name) const;
};

struct ParsedJson {
  JsonValue root;
  /// Why there is no value: the text is not JSON, or it is too deep or too large. Empty if there is one.
  std::string fault;
  bool is_past_limit = false;
};

ParsedJson parse_json_tree(std::string_view text);

/// Puts spaces in the place of comments and trailing commas, which a tsconfig.json may have.
std::string blank_comments(std::string text);

/// What keeps a text from being JSON.
struct JsonFault {
  std::size_t offset = 0;
  std::string reason;
};

/// For a text that is known not to be JSON, of any size and depth.
JsonFault find_json_fault(std::string_view text);

/// The reason and its place, for a message. It quotes nothing of the text.
std::string describe_json_fault(const ParsedJson& parsed, std::string_view text);

}  // namespace tickloop::modules
