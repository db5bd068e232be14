#include "modules/compiler.hpp"

#include <algorithm>

#include "modules/needs_rewriting.hpp"

namespace tickloop::modules {
namespace {

using Format = Compiled::Format;

// The wrapper shares the first line with the author's text, so that even the engine's own line numbers are right. A
// stray brace cannot end its function early and still parse, since `?` needs its `:`. js/transform/names.ts explains
// the parameters.
constexpr std::string_view kWrapperStart = "(function(__tickloop,__tickloop$){";
constexpr std::string_view kCommonJsPrologue = "return 1?function(exports,require,module,__filename,__dirname){";
constexpr std::string_view kWrapperEnd = "\n}:0})";

/// The engine respells a name that looks like a URL, and its stack traces have one frame to a line.
std::string id_for(const std::string& name) {
  std::string id = !name.starts_with('/') && name.find(':') != std::string::npos ? "./" + name : name;
  std::ranges::replace(id, '\n', ' ');
  return id;
}

std::string without_shebang(std::string text) {
  if (text.starts_with("#!")) text.replace(0, 2, "//");
  return text;
}

bool may_run_as_it_is(std::string_view text, const Dialect& dialect) {
  return dialect.language != "typescript" && !dialect.jsx && dialect.goal != "module" && dialect.goal != "line" &&
         !may_need_rewriting(text);
}

}  // namespace

std::string Compiler::keep(const std::string& name, std::string bytes, const Dialect& dialect) {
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

std::optional<Compiled> Compiler::compile(engine::Context& context, const std::string& id,
                                          const std::function<bool()>& should_stop) {
  const Script& script = scripts_.at(id);
  const std::string text = without_shebang(script.source->text());
  if (may_run_as_it_is(text, script.dialect)) {
    try {
      return instantiate(context, id, {.body = text});
    } catch (const SourceError&) {  // NOLINT(bugprone-empty-catch): translating either helps, or explains the fault.
    }
  }

  const std::string key = Cache::key_of(text, script.dialect);
  if (cache_ && !translator_.has_started(key)) {
    if (std::optional<Translation> cached = cache_->find(key)) return instantiate(context, id, *cached);
  }
  const auto translate = [&](const Dialect& dialect) -> std::optional<Compiled> {
    const std::optional<Translation> translation = translator_.translate(key, text, dialect, should_stop);
    if (!translation) return std::nullopt;
    Compiled compiled = instantiate(context, id, *translation);
    compiled.was_translated = true;
    // What a user types into a console stays off the disk.
    if (cache_ && dialect.goal != "line") cache_->store(key, *translation);
    return compiled;
  };
  try {
    return translate(script.dialect);
  } catch (const SourceError&) {
    // Only the parser gives the first fault, with its column, and only if it reads everything.
    Dialect thorough = script.dialect;
    thorough.may_skim = false;
    return translate(thorough);
  }
}

void Compiler::prepare(const std::string& name, std::string bytes, const Dialect& dialect) {
  const std::string text = without_shebang(SourceText(std::move(bytes), name).text());
  if (may_run_as_it_is(text, dialect)) return;
  const std::string key = Cache::key_of(text, dialect);
  if (!cache_ || !cache_->has(key)) translator_.start(key, text, dialect);
}

Compiled Compiler::instantiate(engine::Context& context, const std::string& id, const Translation& translation) {
  Script& script = scripts_.at(id);
  const bool is_module = !translation.prologue.empty();
  const bool is_script = !is_module && script.dialect.goal == "script";
  std::string code = std::string(kWrapperStart).append(is_module ? translation.prologue : kCommonJsPrologue);
  script.prologue_width = is_script ? 0 : static_cast<int>(code.size());
  script.edits = MapChain(translation.edits_map);
  script.types = MapChain(translation.types_map);

  try {
    const engine::Value factory = context.evaluate(code.append(translation.body).append(kWrapperEnd), id);
    if (is_script) return {Format::script, context.from(translation.body)};
    return {is_module ? Format::module : Format::commonjs, factory, translation.interface};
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
