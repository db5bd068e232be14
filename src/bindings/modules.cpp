// Finding, reading and compiling sources, and mapping positions back to them.

#include <fmt/core.h>

#include "bindings/services.hpp"
#include "boundary/outcome.hpp"
#include "engine/watchdog.hpp"
#include "modules/builtins.hpp"
#include "modules/env_text.hpp"
#include "modules/paths.hpp"
#include "modules/sources.hpp"

namespace tickloop::bindings {
namespace {

using boundary::Tag;
using boundary::Typed;

constexpr std::string_view kJson = "json";

/// How to parse a text that has no file name to go by.
enum class Goal { module, script, detect, line };

struct Resolution {
  std::string name;
  std::string suffix;
  /// For a built-in, the unit whose default export it is.
  std::optional<std::string> unit;

  static Resolution of(const modules::Resolution& found) {
    if (found.origin != modules::Resolution::Origin::builtin) return {found.name, found.suffix};
    return {found.name, found.suffix, modules::unit_of_builtin(found.name)};
  }

  static constexpr auto kScriptName = "Resolution";
  static void fields(auto field) {
    field("name", &Resolution::name);
    field("suffix", &Resolution::suffix);
    field("unit", &Resolution::unit);
  }
};

// In each of these, `id` is what the engine calls the code. js/ambient.d.ts has the types that they name.

struct CompiledModule {
  std::string id;
  Typed<"ModuleCode"> code;
  Typed<"ModuleInterface"> interface;
  bool was_translated;
  Tag<"module"> format;

  static constexpr auto kScriptName = "CompiledModule";
  static void fields(auto field) {
    field("format", &CompiledModule::format);
    field("id", &CompiledModule::id);
    field("code", &CompiledModule::code);
    field("interface", &CompiledModule::interface);
    field("wasTranslated", &CompiledModule::was_translated);
  }
};

template <boundary::Literal Name, class Format, class Code>
struct CompiledAs {
  std::string id;
  Code code;
  Format format;

  static constexpr const char* kScriptName = Name.text;
  static void fields(auto field) {
    field("format", &CompiledAs::format);
    field("id", &CompiledAs::id);
    field("code", &CompiledAs::code);
  }
};
using CompiledCommonJs = CompiledAs<"CompiledCommonJs", Tag<"commonjs">, Typed<"CommonJsCode">>;
using CompiledScript = CompiledAs<"CompiledScript", Tag<"script">, Typed<"string">>;

struct ParsedJson {
  engine::Value value;
  Tag<"json"> format;

  static constexpr auto kScriptName = "ParsedJson";
  static void fields(auto field) {
    field("format", &ParsedJson::format);
    field("value", &ParsedJson::value);
  }
};

/// A fault in the text is returned, so that script can give it its place.
struct SourceFault : modules::Position {
  std::string id;
  Typed<"Error"> error;
  Tag<"fault"> format;

  static constexpr auto kScriptName = "SourceFault";
  static void fields(auto field) {
    modules::Position::fields(field);
    field("format", &SourceFault::format);
    field("id", &SourceFault::id);
    field("error", &SourceFault::error);
  }
};

/// A file may be JSON, and a text may be run as a script.
using Loaded = std::variant<CompiledModule, CompiledCommonJs, ParsedJson, SourceFault>;
using Compiled = std::variant<CompiledModule, CompiledCommonJs, CompiledScript, SourceFault>;

ParsedJson parse_json(engine::Context& context, const std::string& name, const modules::SourceText& source) {
  try {
    return {context.parse_json(source.text())};
  } catch (const engine::NativeError&) {
    const modules::JsonFault fault = modules::find_json_fault(source.text());
    const modules::Position position = source.position_of(fault.offset);
    const std::string place = fmt::format("line {} column {}", position.line, position.column);
    throw modules::SourceError("", fmt::format("{}: the text is not valid JSON: {} ({})", name, fault.reason, place),
                               position);
  }
}

template <class Result>
Result compile(engine::Context& context, const Services& services, const std::string& name, std::string bytes,
               const modules::Dialect& dialect) {
  modules::Compiler& compiler = services.sources.compiler;
  using Format = modules::Compiled::Format;
  const engine::Untimed untimed;
  const std::string id = compiler.keep(name, std::move(bytes), dialect);
  try {
    if constexpr (std::same_as<Result, Loaded>) {
      if (dialect.language == kJson) return parse_json(context, name, compiler.source(id));
    }
    const std::optional<modules::Compiled> finished = compiler.compile(context, id, services.stop_requested);
    if (!finished) {
      services.end({});
      throw engine::Terminated();
    }
    const modules::Compiled& compiled = *finished;
    if (compiled.format == Format::commonjs) return CompiledCommonJs{id, compiled.code};
    if constexpr (std::same_as<Result, Compiled>) {
      if (compiled.format == Format::script) return CompiledScript{id, compiled.code};
    }
    return CompiledModule{id, compiled.code, context.parse_json(compiled.interface), compiled.was_translated};
  } catch (const modules::SourceError& error) {
    return SourceFault{error.position, id, context.current_exception()};
  }
}

void define_resolving(Binding& binding, modules::Catalog& catalog) {
  binding.def("resolveEntry", [&](const std::string& path) { return Resolution::of(catalog.resolve_entry(path)); });
  binding.def("resolveImport", [&](std::string specifier, std::string parent, bool is_for_loading) {
    return Resolution::of(catalog.resolve(
        {.specifier = std::move(specifier), .parent = std::move(parent), .is_for_loading = is_for_loading}));
  });
  binding.def("resolveRequire", [&](std::string specifier, std::string parent, std::vector<std::string> extensions,
                                    std::optional<std::vector<std::string>> folders) {
    modules::Request request{std::move(specifier), std::move(parent), modules::RequestKind::require};
    request.extensions = std::move(extensions);
    if (folders) request.folders = std::move(*folders);
    return Resolution::of(catalog.resolve(std::move(request)));
  });
  binding.def("packageFolders", [&](const std::string& folder) { return catalog.folders_seen_from(folder); });
  binding.def("isBuiltin", modules::is_reserved_by_node);
  binding.def("isJson", modules::is_json);
  binding.def("isTypeScript", modules::is_typescript);
  binding.def("urlOf",
              [](const std::string& name) { return name.starts_with('/') ? modules::to_file_url(name) : name; });
  binding.def("nodeBuiltins", modules::node_builtins);
}

void define_compiling(Binding& binding, const Services& services) {
  modules::Sources& sources = services.sources;
  engine::Context& context = binding.context();
  binding.def("load", [&](const std::string& name) {
    std::string bytes = sources.catalog.read(name);
    const modules::Dialect dialect =
        modules::is_json(name) ? modules::Dialect{kJson} : sources.catalog.dialect_of(name);
    return compile<Loaded>(context, services, name, std::move(bytes), dialect);
  });
  binding.def("read", [&](const std::string& name) {
    return std::string(modules::SourceText(sources.catalog.read(name), name).text());
  });
  binding.def("goalOf", [&](const std::string& name) { return sources.catalog.goal_of(name); });
  binding.def("compile", [&](const std::string& name, std::string source, Goal goal) {
    const modules::Dialect dialect{modules::is_typescript(name) ? "typescript" : "either",
                                   boundary::kEnumeratorNames<Goal>[static_cast<std::size_t>(goal)],
                                   sources.catalog.jsx_of(name)};
    return compile<Compiled>(context, services, name, std::move(source), dialect);
  });
  binding.def("runScript", [&](const std::string& id, const std::string& code) { return context.evaluate(code, id); });
  binding.def("prepare", [&](std::vector<std::string> specifiers, const std::string& parent) {
    const engine::Untimed untimed;
    sources.prepare(std::move(specifiers), parent);
  });
}

struct Origin : modules::Position {
  std::string file;
  std::string_view source_line;

  static constexpr auto kScriptName = "Origin";
  static void fields(auto field) {
    modules::Position::fields(field);
    field("file", &Origin::file);
    field("sourceLine", &Origin::source_line);
  }
};

void define_positions(Binding& binding, modules::Compiler& compiler, modules::Origins& origins) {
  binding.def("originOf", [&](const std::string& id, int line, int column) -> std::optional<Origin> {
    const engine::Untimed untimed;
    const auto origin = origins.find(id, {line, column});
    if (!origin) return std::nullopt;
    return Origin{origin->position, origin->file, origin->line};
  });
  binding.def("fromEngine", [&](const std::string& id, int line, int column) {  //
    return compiler.from_engine(id, {line, column});
  });
  binding.def("fromInterface", [&](const std::string& id, int line, int column) {  //
    return compiler.from_interface(id, {line, column});
  });
  binding.def("nameOf", [&](const std::string& id) { return compiler.name(id); });
  binding.def("sourceLine", [&](const std::string& id, int line) { return compiler.source(id).line(line); });
}

}  // namespace

void define_modules(Binding& binding, const Services& services) {
  define_resolving(binding, services.sources.catalog);
  define_compiling(binding, services);
  define_positions(binding, services.sources.compiler, services.sources.origins);
  // Each name, and then its value.
  binding.def("parseEnv", [](const std::string& text) {
    std::vector<std::string> names_and_values;
    for (const auto& [name, value] : modules::parse_env(text)) {
      names_and_values.insert(names_and_values.end(), {name, value});
    }
    return names_and_values;
  });
}

}  // namespace tickloop::bindings
