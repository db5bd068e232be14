#include "bindings/modules.hpp"

#include <fmt/core.h>

#include <array>

#include "bindings/string_array.hpp"
#include "engine/watchdog.hpp"
#include "modules/builtins.hpp"
#include "modules/catalog.hpp"
#include "modules/compiler.hpp"
#include "modules/env_text.hpp"
#include "modules/origins.hpp"
#include "modules/paths.hpp"

namespace tickloop::bindings {
namespace {

using engine::Arguments;
using engine::Context;
using engine::Value;
using modules::Position;
using modules::Resolution;

constexpr modules::Dialect kJson{"json"};

/// A Dialect does not own its strings.
std::string_view goal_named(std::string_view name) {
  if (name == "module") return "module";
  return name == "script" ? "script" : "detect";
}

std::optional<modules::Cache> open_cache(bool use_cache) {
  const std::optional<std::string> folder = use_cache ? modules::Cache::user_folder() : std::nullopt;
  return folder ? std::optional(modules::Cache(*folder)) : std::nullopt;
}

std::string url_of(const std::string& name) {
  return name.starts_with('/') ? modules::to_file_url(name) : name;
}

Value to_value(Context& context, const Resolution& resolution) {
  const Value result = context.object();
  result.set("name", context.from(resolution.name));
  result.set("suffix", context.from(resolution.suffix));
  const bool is_builtin = resolution.origin == Resolution::Origin::builtin;
  result.set("unit", is_builtin ? context.from(modules::unit_of_builtin(resolution.name)) : context.undefined());
  return result;
}

Value to_value(Context& context, Position position) {
  const Value result = context.object();
  result.set("line", context.from(position.line));
  result.set("column", context.from(position.column));
  return result;
}

Value to_value(Context& context, const modules::Compiled& compiled) {
  constexpr std::array kFormatNames = {"module", "commonjs", "script"};
  const Value result = context.object();
  result.set("format", context.from(kFormatNames.at(static_cast<std::size_t>(compiled.format))));
  result.set("code", compiled.code);
  if (!compiled.interface.empty()) result.set("interface", context.parse_json(compiled.interface));
  return result;
}

Value to_value(Context& context, const modules::SourceError& error) {
  const Value result = to_value(context, error.position);
  result.set("format", context.from("fault"));
  result.set("error", context.error(error.type(), error.code(), error.what()));
  return result;
}

Value parse_json(Context& context, const std::string& name, const modules::SourceText& source) {
  const Value result = context.object();
  result.set("format", context.from("json"));
  try {
    result.set("value", context.parse_json(source.text()));
    return result;
  } catch (const engine::NativeError&) {
    const modules::JsonFault fault = modules::find_json_fault(source.text());
    const Position position = source.position_of(fault.offset);
    const std::string place = fmt::format("line {} column {}", position.line, position.column);
    throw modules::SourceError("", fmt::format("{}: the text is not valid JSON: {} ({})", name, fault.reason, place),
                               position);
  }
}

std::vector<std::string> to_strings(Value array) {
  std::vector<std::string> strings;
  for (std::size_t index = 0; index < array.length(); ++index) {
    strings.push_back(array.at(index).to_string());
  }
  return strings;
}

}  // namespace

struct Modules::State {
  modules::Catalog catalog;
  modules::Compiler compiler;
  modules::Origins origins{catalog, compiler};

  /// A fault in the text is returned, so that script can give it its place.
  Value compile(Context& context, const std::string& name, std::string bytes, modules::Dialect dialect) {
    const engine::Untimed untimed;
    const std::string id = compiler.keep(name, std::move(bytes), dialect);
    const auto with_id = [&](Value result) {
      result.set("id", context.from(id));
      return result;
    };
    try {
      if (dialect == kJson) return parse_json(context, name, compiler.source(id));
      return with_id(to_value(context, compiler.compile(context, id)));
    } catch (const modules::SourceError& error) {
      return with_id(to_value(context, error));
    }
  }

  void bind_resolving(Context& context, Value binding) {
    context.define(binding, "resolveEntry", [this, &context](const Arguments& args) {
      return to_value(context, catalog.resolve_entry(args[0].to_string()));
    });
    context.define(binding, "resolveImport", [this, &context](const Arguments& args) {
      return to_value(context, catalog.resolve({.specifier = args[0].to_string(),
                                                .parent = args[1].to_string(),
                                                .is_for_loading = args[2].to_boolean()}));
    });
    context.define(binding, "resolveRequire", [this, &context](const Arguments& args) {
      modules::Request request{args[0].to_string(), args[1].to_string(), modules::RequestKind::require};
      request.extensions = to_strings(args[2]);
      if (!args[3].is_undefined()) request.folders = to_strings(args[3]);
      return to_value(context, catalog.resolve(std::move(request)));
    });
    context.define(binding, "packageFolders", [this, &context](const Arguments& args) {
      return string_array(context, catalog.folders_seen_from(args[0].to_string()));
    });
    context.define(binding, "isBuiltin",
                   [](const Arguments& args) { return modules::is_reserved_by_node(args[0].to_string()); });
    context.define(binding, "isJson", [](const Arguments& args) { return modules::is_json(args[0].to_string()); });
    context.define(binding, "isTypeScript",
                   [](const Arguments& args) { return modules::is_typescript(args[0].to_string()); });
    context.define(binding, "urlOf", [](const Arguments& args) { return url_of(args[0].to_string()); });
    context.define(binding, "nodeBuiltins",
                   [&context](const Arguments&) { return string_array(context, modules::node_builtins()); });
  }

  void bind_compiling(Context& context, Value binding) {
    context.define(binding, "load", [this, &context](const Arguments& args) {
      const std::string name = args[0].to_string();
      std::string bytes = catalog.read(name);
      return compile(context, name, std::move(bytes), modules::is_json(name) ? kJson : catalog.dialect_of(name));
    });
    context.define(binding, "read", [this](const Arguments& args) {
      const std::string name = args[0].to_string();
      return std::string(modules::SourceText(catalog.read(name), name).text());
    });
    context.define(binding, "goalOf", [this](const Arguments& args) { return catalog.goal_of(args[0].to_string()); });
    context.define(binding, "parseEnv", [&context](const Arguments& args) {
      std::vector<std::string> names_and_values;
      for (const auto& [name, value] : modules::parse_env(args[0].to_string())) {
        names_and_values.insert(names_and_values.end(), {name, value});
      }
      return string_array(context, names_and_values);
    });
    context.define(binding, "compile", [this, &context](const Arguments& args) {
      const std::string name = args[0].to_string();
      const std::string_view language = modules::is_typescript(name) ? "typescript" : "either";
      return compile(context, name, args[1].to_string(), {language, goal_named(args[2].to_string())});
    });
    context.define(binding, "runScript", [&context](const Arguments& args) {
      return context.evaluate(args[1].to_string(), args[0].to_string());
    });
    context.define(binding, "rest", [this](const Arguments&) {
      const engine::Untimed untimed;
      compiler.rest();
    });
  }

  void bind_positions(Context& context, Value binding) {
    context.define(binding, "fromEngine", [this, &context](const Arguments& args) {
      const auto position = compiler.from_engine(args[0].to_string(), {args[1].to_int(), args[2].to_int()});
      return position ? to_value(context, *position) : context.undefined();
    });
    context.define(binding, "fromInterface", [this, &context](const Arguments& args) {
      return to_value(context, compiler.from_interface(args[0].to_string(), {args[1].to_int(), args[2].to_int()}));
    });
    context.define(binding, "originOf", [this, &context](const Arguments& args) {
      const engine::Untimed untimed;
      const auto origin = origins.find(args[0].to_string(), {args[1].to_int(), args[2].to_int()});
      if (!origin) return context.undefined();
      const Value result = to_value(context, origin->position);
      result.set("file", context.from(origin->file));
      result.set("sourceLine", context.from(origin->line));
      return result;
    });
    context.define(binding, "nameOf", [this](const Arguments& args) { return compiler.name(args[0].to_string()); });
    context.define(binding, "sourceLine", [this](const Arguments& args) {
      return compiler.source(args[0].to_string()).line(args[1].to_int());
    });
  }
};

Modules::Modules(const std::vector<std::filesystem::path>& import_roots, bool use_cache)
    : state_(new State{modules::Catalog(import_roots), modules::Compiler(open_cache(use_cache))}) {}

Modules::~Modules() = default;

void Modules::add_source(const std::string& specifier, std::string source) {
  state_->catalog.add_source(specifier, std::move(source));
}

std::optional<Modules::Place> Modules::locate(const std::string& id, int line, int column) {
  const auto position = state_->compiler.from_engine(id, {line, column});
  if (!position) return std::nullopt;
  if (const auto origin = state_->origins.find(id, *position)) {
    return Place{origin->file, origin->position.line, origin->position.column, std::string(origin->line)};
  }
  return Place{state_->compiler.name(id), position->line, position->column,
               std::string(state_->compiler.source(id).line(position->line))};
}

Value Modules::bind(Context& context) {
  const Value binding = context.object();
  state_->bind_resolving(context, binding);
  state_->bind_compiling(context, binding);
  state_->bind_positions(context, binding);
  return binding;
}

}  // namespace tickloop::bindings
