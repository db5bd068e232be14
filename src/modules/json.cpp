#include "modules/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

#include "modules/source_text.hpp"

namespace tickloop::modules {
namespace {

/// Walks over a value recurse, so depth needs a limit.
constexpr std::size_t kNestingLimit = 64;
/// A value takes some 50 times the memory of its shortest text.
constexpr std::size_t kValueLimit = std::size_t{1} << 21U;

/// Takes the parser's events, and keeps only its fault.
class FaultFinder : public nlohmann::json::json_sax_t {
 public:
  bool null() final { return add(JsonValue::Kind::null, {}); }
  bool boolean(bool value) final { return add(JsonValue::Kind::other, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) final { return add(JsonValue::Kind::other, std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) final { return add(JsonValue::Kind::other, std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) final { return add(JsonValue::Kind::other, text); }
  bool string(string_t& value) final { return add(JsonValue::Kind::string, std::move(value)); }
  bool binary(binary_t& /*value*/) final { return false; }
  bool start_object(std::size_t /*size*/) final { return open(JsonValue::Kind::object); }
  bool start_array(std::size_t /*size*/) final { return open(JsonValue::Kind::array); }
  bool end_object() final { return close(); }
  bool end_array() final { return close(); }
  bool key(string_t& /*name*/) override { return true; }

  bool parse_error(std::size_t bytes_read, const std::string& token, const nlohmann::json::exception& error) final {
    const std::string_view message = error.what();
    fault = message.substr(message.find("] ") + 2);  // What precedes is the library's name for the error.
    end_of_fault = bytes_read;
    last_read = token;
    return false;
  }

  std::string fault;
  std::size_t end_of_fault = 0;
  /// What the parser has read since the last string or number began.
  std::string last_read;

 protected:
  virtual bool add(JsonValue::Kind /*kind*/, std::string /*text*/) { return true; }  // NOLINT(performance-*)
  virtual bool open(JsonValue::Kind /*kind*/) { return true; }
  virtual bool close() { return true; }
};

/// Builds a JsonValue. The library's own ordered tree takes quadratic time on a large object.
class TreeBuilder final : public FaultFinder {
 public:
  bool key(string_t& name) override {
    key_ = std::move(name);
    return true;
  }

  JsonValue take_result() { return std::move(document_.children.front()); }

 private:
  bool add(JsonValue::Kind kind, std::string text) override {
    if (++count_ > kValueLimit) {
      fault = fmt::format("it has more than the limit of {} values", kValueLimit);
      return false;
    }
    open_.back()->children.push_back({kind, std::exchange(key_, {}), std::move(text)});
    return true;
  }

  bool open(JsonValue::Kind kind) override {
    if (open_.size() > kNestingLimit) {
      fault = fmt::format("it nests deeper than the limit of {} levels", kNestingLimit);
      return false;
    }
    if (!add(kind, {})) return false;
    open_.push_back(&open_.back()->children.back());
    return true;
  }

  bool close() override {
    open_.pop_back();
    return true;
  }

  JsonValue document_;
  std::vector<JsonValue*> open_{&document_};
  std::string key_;
  std::size_t count_ = 0;
};

bool feed(std::string_view text, FaultFinder& reader) {
  return nlohmann::json::sax_parse(text, &reader);
}

/// The parser stops at the end of a token that it did not expect, and people look for its start.
std::size_t bytes_of_last_token(const FaultFinder& finder) {
  const auto is_unexpected = [&finder](std::string_view kind) {
    return finder.fault.find(fmt::format(" - unexpected {} literal", kind)) != std::string::npos;
  };
  if (is_unexpected("string") || is_unexpected("number")) return finder.last_read.size();
  for (const std::string_view word : {"true", "false", "null"}) {
    if (is_unexpected(word)) return word.size();
  }
  return 1;
}

/// Of the one that `text` starts with. 0 if there is none, or it has no end.
std::size_t bytes_of_comment(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  const std::size_t end = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
  if (end != std::string_view::npos) return end + 2;
  return 0;
}

std::size_t bytes_of_string(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return end + 1;
}

}  // namespace

const JsonValue* JsonValue::member(std::string_view name) const {
  if (kind != Kind::object) return nullptr;
  const auto found = std::ranges::find(children.rbegin(), children.rend(), name, &JsonValue::key);
  return found == children.rend() ? nullptr : &*found;
}

std::string_view JsonValue::string_member(std::string_view name) const {
  const JsonValue* value = member(name);
  return value != nullptr && value->kind == Kind::string ? value->text : std::string_view();
}

ParsedJson parse_json_tree(std::string_view text) {
  TreeBuilder builder;
  if (!feed(text, builder)) return {.fault = std::move(builder.fault), .is_past_limit = builder.end_of_fault == 0};
  return {.root = builder.take_result()};
}

std::string blank_comments(std::string text) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::size_t last_token = std::string::npos;
  for (std::size_t next = text.find_first_not_of(kSpace); next < text.size();) {
    const std::string_view rest = std::string_view(text).substr(next);
    const std::size_t comment = bytes_of_comment(rest);
    for (char& character : std::span(text).subspan(next, comment)) {
      if (character != '\n' && character != '\r') character = ' ';
    }
    if (comment == 0) {
      if (rest.starts_with("/*")) break;  // The parser will refuse it.
      const bool closes = rest.front() == '}' || rest.front() == ']';
      if (closes && last_token < next && text[last_token] == ',') text[last_token] = ' ';
      last_token = next;
      next += rest.front() == '"' ? bytes_of_string(rest) : 1;
    }
    next = text.find_first_not_of(kSpace, next);
  }
  return text;
}

JsonFault find_json_fault(std::string_view text) {
  FaultFinder finder;
  // The library takes a null byte for the end of the text.
  if (feed(text, finder)) return {std::min(text.find('\0'), text.size()), "unexpected character"};

  // Its message is "PLACE - REASON; last read: 'TEXT'; expected TOKEN", where the text may be of any length.
  const std::size_t dash = finder.fault.find(" - ");
  std::string reason = dash == std::string::npos ? "invalid number" : finder.fault.substr(dash + 3);
  const std::string quotation = fmt::format("; last read: '{}'", finder.last_read);
  if (const std::size_t start = reason.find(quotation); start != std::string::npos) reason.resize(start);
  return {finder.end_of_fault - std::min(finder.end_of_fault, bytes_of_last_token(finder)), std::move(reason)};
}

std::string describe_json_fault(const ParsedJson& parsed, std::string_view text) {
  if (parsed.is_past_limit) return parsed.fault;
  const JsonFault fault = find_json_fault(text);
  const auto [line, column] = SourceText(std::string(text), "").position_of(fault.offset);
  return fmt::format("{} (line {} column {})", fault.reason, line, column);
}

}  // namespace tickloop::modules
