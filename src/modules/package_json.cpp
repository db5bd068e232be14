#include "modules/package_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "modules/errors.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {
namespace {

using Kind = JsonValue::Kind;

/// Walks over a value recurse, so depth needs a limit.
constexpr std::size_t kNestingLimit = 64;

/// Builds a JsonValue from the parser's events. The library's own ordered tree takes quadratic time on a large object.
class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  bool null() override { return add(Kind::null); }
  bool boolean(bool value) override { return add(Kind::other, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(Kind::other, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(Kind::other, std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(Kind::other, text); }
  bool string(string_t& value) override { return add(Kind::string, std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) override { return open(Kind::array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = std::move(name);
    return true;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view message = error.what();
    fault = message.substr(message.find("] ") + 2);  // What precedes is the library's name for the error.
    fault_offset = std::max<std::size_t>(bytes_read, 1) - 1;
    return false;
  }

  bool parse(std::string_view text) { return nlohmann::json::sax_parse(text, this); }
  [[nodiscard]] const JsonValue& result() const { return document_.children.front(); }

  std::string fault;
  std::optional<std::size_t> fault_offset;

 private:
  bool add(Kind kind, std::string text = {}) {
    open_.back()->children.push_back({kind, std::exchange(key_, {}), std::move(text)});
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() > kNestingLimit) {
      fault = fmt::format("it nests deeper than the limit of {} levels", kNestingLimit);
      return false;
    }
    add(kind);
    open_.push_back(&open_.back()->children.back());
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  JsonValue document_;
  std::vector<JsonValue*> open_{&document_};
  std::string key_;
};

std::string string_member(const JsonValue& object, std::string_view name) {
  const JsonValue* value = object.member(name);
  return value != nullptr && value->kind == Kind::string ? value->text : std::string();
}

}  // namespace

const JsonValue* JsonValue::member(std::string_view name) const {
  if (kind != Kind::object) return nullptr;
  const auto found = std::ranges::find(children.rbegin(), children.rend(), name, &JsonValue::key);
  return found == children.rend() ? nullptr : &*found;
}

std::string Package::manifest_path() const {
  return join(folder, "package.json");
}

Package parse_package(std::string folder, std::string_view text) {
  Package package{.folder = std::move(folder)};
  TreeBuilder builder;
  if (!builder.parse(text)) {
    throw LoadError("ERR_INVALID_PACKAGE_CONFIG",
                    fmt::format("Invalid package config {}: {}", package.manifest_path(), builder.fault));
  }
  const JsonValue& root = builder.result();
  package.name = string_member(root, "name");
  package.main = string_member(root, "main");
  package.type = string_member(root, "type");
  if (const JsonValue* exports = root.member("exports")) package.exports = *exports;
  if (const JsonValue* imports = root.member("imports")) package.imports = *imports;
  return package;
}

std::optional<std::size_t> find_json_fault(std::string_view text) {
  TreeBuilder builder;
  builder.parse(text);
  return builder.fault_offset;
}

}  // namespace tickloop::modules
