#include "modules/compiler.hpp"

#include <algorithm>
#include <cctype>

namespace tickloop::modules {
namespace {

using Format = Compiled::Format;

// The wrapper shares the first line with the author's text, so that even the engine's own line numbers are right. A
// stray brace cannot end its function early and still parse, since `?` needs its `:`. js/transform/names.ts explains
// the parameters.
constexpr std::string_view kWrapperStart = "(function(__tickloop,__tickloop$){";
constexpr std::string_view kCommonJsPrologue = "return 1?function(exports,require,module,__filename,__dirname){";
constexpr std::string_view kWrapperEnd = "\n}:0})";

/// Whether `word` occurs whole, with one of `before` ahead of it or one of `after` behind it, white space aside.
bool has_word(std::string_view text, std::string_view word, std::string_view before, std::string_view after) {
  constexpr std::string_view kSpace = " \t\r\n";
  const auto is_among = [text](std::size_t index, std::string_view set) {
    return index < text.size() && set.find(text[index]) != std::string_view::npos;
  };
  const auto is_letter = [text](std::size_t index) {
    return index < text.size() && (std::isalnum(static_cast<unsigned char>(text[index])) != 0 || text[index] == '_');
  };
  for (std::size_t start = text.find(word); start != std::string_view::npos; start = text.find(word, start + 1)) {
    const std::size_t end = start + word.size();
    if (is_letter(start - 1) || is_letter(end)) continue;
    if (is_among(text.substr(0, start).find_last_not_of(kSpace), before)) return true;
    if (is_among(text.find_first_not_of(kSpace, end), after)) return true;
  }
  return false;
}

/// Whether text that the engine accepts may still need rewriting: for import(), where it reads an error's stack,
/// where it throws what is plainly no error, or where it iterates asynchronously. A false alarm, as from a comment,
/// costs only a parse.
bool may_need_rewriting(std::string_view text) {
  return has_word(text, "import", "", "(/") || has_word(text, "stack", ".{,\"'", "") ||
         has_word(text, "getOwnPropertyNames", "", "(") || has_word(text, "getOwnPropertyDescriptors", "", "(") ||
         has_word(text, "ownKeys", ".", "") || has_word(text, "throw", "", "\"'`{0123456789") ||
         has_word(text, "await", "r", "") ||
         (has_word(text, "yield", "", "*") && text.find("async") != std::string_view::npos);
}

/// The engine respells a name that looks like a URL, and its stack traces have one frame to a line.
std::string id_for(const std::string& name) {
  std::string id = !name.starts_with('/') && name.find(':') != std::string::npos ? "./" + name : name;
  std::ranges::replace(id, '\n', ' ');
  return id;
}

}  // namespace

Position Compiler::LazyMap::original(Position generated) {
  if (!decoded) decoded.emplace(mappings);
  return decoded->original(generated);
}

std::string Compiler::keep(const std::string& name, std::string bytes, Dialect dialect) {
  auto source = std::make_unique<SourceText>(std::move(bytes), name);
  std::string id = id_for(name);
  for (auto earlier = scripts_.find(id); earlier != scripts_.end(); earlier = scripts_.find(id)) {
    const Script& script = earlier->second;
    if (script.name == name && script.dialect == dialect && script.source->text() == source->text()) return id;
    id += " " + std::to_string(std::hash<std::string>()(source->text()));
  }
  scripts_.emplace(id, Script{.name = name, .source = std::move(source), .dialect = dialect});
  return id;
}

Compiled Compiler::compile(engine::Context& context, const std::string& id) {
  const Script& script = scripts_.at(id);
  const Dialect dialect = script.dialect;
  std::string text = script.source->text();
  if (text.starts_with("#!")) text.replace(0, 2, "//");

  if (dialect.language != "typescript" && dialect.goal != "module" && !may_need_rewriting(text)) {
    try {
      return instantiate(context, id, {.body = text});
    } catch (const SourceError&) {  // NOLINT(bugprone-empty-catch): translating either helps, or explains the fault.
    }
  }
  return instantiate(context, id, translate(text, dialect));
}

Translation Compiler::translate(std::string_view text, Dialect dialect) {
  if (!cache_) return translator_.translate(text, dialect);
  const std::string key = Cache::key_of(text, dialect);
  if (std::optional<Translation> cached = cache_->find(key)) return *std::move(cached);
  Translation translation = translator_.translate(text, dialect);
  cache_->store(key, translation);
  return translation;
}

Compiled Compiler::instantiate(engine::Context& context, const std::string& id, Translation translation) {
  Script& script = scripts_.at(id);
  const bool is_module = !translation.prologue.empty();
  const bool is_script = !is_module && script.dialect.goal == "script";
  std::string code = std::string(kWrapperStart).append(is_module ? translation.prologue : kCommonJsPrologue);
  script.prologue_width = is_script ? 0 : static_cast<int>(code.size());
  script.edits = {std::move(translation.edits_map)};
  script.types = {std::move(translation.types_map)};

  try {
    const engine::Value factory = context.evaluate(code.append(translation.body).append(kWrapperEnd), id);
    if (is_script) return {Format::script, context.from(translation.body)};
    return {is_module ? Format::module : Format::commonjs, factory, std::move(translation.interface)};
  } catch (const engine::ScriptError& error) {
    // The engine gives a syntax error a line, but no column.
    const int line = error.value().get("line").to_int();
    throw SourceError("", error.value().get("message").to_string(), script.types.original({std::max(line, 1), 1}));
  }
}

std::optional<Position> Compiler::from_engine(const std::string& id, Position position) {
  const auto script = scripts_.find(id);
  if (script == scripts_.end()) return std::nullopt;
  if (position.line == 1) position.column -= script->second.prologue_width;
  if (position.column < 1) return std::nullopt;
  return script->second.types.original(script->second.edits.original(position));
}

Position Compiler::from_interface(const std::string& id, Position position) {
  return scripts_.at(id).types.original(position);
}

}  // namespace tickloop::modules
