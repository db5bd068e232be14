#include "host/declarations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/typescript.hpp"
#include "tickloop/error.hpp"

namespace tickloop::host {
namespace {

using detail::Form;
using Flow = TypeSpeller::Flow;

/// Between spaces.
constexpr std::string_view kTypeKeywords = " any bigint boolean never number object string symbol unknown ";

/// In the app profile, the exports of the module "Script" are members of that object too.
constexpr std::string_view kScriptMembers = R"(
declare module "scripting" {
  type HostMembers = typeof import("Script");
  interface ScriptMembers extends HostMembers {}
}
)";

/// Writes one `declare module`.
class ModuleWriter {
 public:
  ModuleWriter(const std::map<const Form*, DeclaredType>& types, const std::string& module)
      : types_(types), module_(module), speller_(types, module) {}

  std::string write(const std::vector<Declared>& exports) {
    for (const Declared& declared : exports) {
      write_export(declared);
    }
    return fmt::format("declare module {} {{\n{}{}}}\n", host::quoted(module_), imports_, body_);
  }

 private:
  void write_export(const Declared& declared) {
    if (const auto* const type = std::get_if<const Form*>(&declared.what)) {
      if ((*type)->kind == Form::Kind::enumeration) {
        write_enumeration(types_.at(*type));
      } else {
        write_class(types_.at(*type));
      }
      return;
    }
    // A name such as `delete` can be exported, but not declared.
    const bool is_plain = is_plain_name(declared.name);
    const std::string name = is_plain ? declared.name : new_alias();
    body_ += is_plain ? "  export " : "  ";
    if (const auto* const function = std::get_if<DeclaredFunction>(&declared.what)) {
      body_ += fmt::format("function {}{};\n", name, signature(*function));
    } else {
      body_ += fmt::format("const {}: {};\n", name, std::get<DeclaredConstant>(declared.what).type);
    }
    if (!is_plain) body_ += fmt::format("  export {{ {} as {} }};\n", name, property_key(declared.name));
  }

  void write_enumeration(const DeclaredType& type) {
    body_ += fmt::format("  export enum {} {{\n", type.name);
    for (const auto& [name, number] : type.enumerators) {
      body_ += fmt::format("    {} = {},\n", property_key(name), number.number());
    }
    body_ += "  }\n";
  }

  void write_class(const DeclaredType& type) {
    std::vector<std::string> bases;
    bases.reserve(type.bases.size());
    for (const Form* const base : type.bases) {
      bases.push_back(name_of_base(types_.at(base)));
    }
    body_ += fmt::format("  export class {}{} {{\n", type.name, bases.empty() ? "" : " extends " + bases.front());
    // Only a private member keeps TypeScript from taking any object of the same shape for one.
    body_ += fmt::format("    private readonly __{}{}: never;\n", type.name,
                         std::string(namesakes_above(type, type.name), '_'));
    if (type.constructors.empty()) body_ += "    protected constructor();\n";
    for (const DeclaredFunction& constructor : type.constructors) {
      body_ += fmt::format("    constructor{};\n", speller_.parameters(constructor, Flow::to_host));
    }
    for (const Declared& member : type.members) {
      write_member(member);
    }
    if (bases.empty()) body_ += "    [Symbol.dispose](): void;\n";
    body_ += "  }\n";
    if (bases.size() > 1) {
      body_ += fmt::format("  export interface {} extends {} {{}}\n", type.name,
                           fmt::join(bases.begin() + 1, bases.end(), ", "));
    }
  }

  void write_member(const Declared& member) {
    const std::string_view start = member.is_static ? "    static " : "    ";
    const std::string key = property_key(member.name);
    if (const auto* const method = std::get_if<DeclaredFunction>(&member.what)) {
      body_ += fmt::format("{}{}{};\n", start, key, signature(*method));
    } else if (const auto* const constant = std::get_if<DeclaredConstant>(&member.what)) {
      body_ += fmt::format("{}readonly {}: {};\n", start, key, constant->type);
    } else {
      const auto& [getter, setter] = std::get<DeclaredProperty>(member.what);
      const std::string read = speller_.type(*getter->parts[0], Flow::to_script);
      const std::string written = setter != nullptr ? speller_.type(*setter->parts[1], Flow::to_host) : read;
      if (read == written) {
        body_ += fmt::format("{}{}{}: {};\n", start, setter != nullptr ? "" : "readonly ", key, read);
      } else {
        body_ += fmt::format("{0}get {1}(): {2};\n{0}set {1}(value: {3});\n", start, key, read, written);
      }
    }
  }

  [[nodiscard]] std::string signature(const DeclaredFunction& function) const {
    return fmt::format("{}: {}", speller_.parameters(function, Flow::to_host),
                       speller_.type(*function.form->parts[0], Flow::to_script));
  }

  /// `extends` cannot name an `import()`.
  std::string name_of_base(const DeclaredType& base) {
    if (base.module == module_) return base.name;
    const std::string alias = new_alias();
    imports_ += fmt::format("  import {{ {} as {} }} from {};\n", base.name, alias, host::quoted(base.module));
    return alias;
  }

  /// A base in another module may have the same name, and must not have the same private member.
  [[nodiscard]] std::size_t namesakes_above(const DeclaredType& type, const std::string& name) const {
    std::size_t count = 0;
    for (const Form* const base : type.bases) {
      count += (types_.at(base).name == name ? 1 : 0) + namesakes_above(types_.at(base), name);
    }
    return count;
  }

  std::string new_alias() { return fmt::format("$alias{}", ++aliases_); }

  const std::map<const Form*, DeclaredType>& types_;
  const std::string& module_;
  TypeSpeller speller_;
  std::string imports_;
  std::string body_;
  int aliases_ = 0;
};

}  // namespace

void Declarations::check_new_type(const Form& type, std::string_view name) const {
  if (const auto known = types_.find(&type); known != types_.end()) {
    throw UsageError(
        fmt::format("{} is bound already, as {} in {}", type.name, known->second.name, known->second.module));
  }
  if (!is_plain_name(name) || kTypeKeywords.find(fmt::format(" {} ", name)) != std::string_view::npos) {
    throw UsageError(fmt::format("{} cannot be the name of a type", host::quoted(name)));
  }
}

void Declarations::add_type(const Form& type, DeclaredType declared) {
  add(declared.module, {declared.name, &type});
  types_.emplace(&type, std::move(declared));
}

DeclaredConstant Declarations::constant(const std::string& module, const Value& value) const {
  return {TypeSpeller(types_, module).type_of(value)};
}

void Declarations::check_member(const Form& enumeration, double number) const {
  const auto found = types_.find(&enumeration);
  if (found == types_.end()) return;
  const auto is_it = [&](const auto& member) { return member.second.number() == number; };
  if (std::ranges::any_of(found->second.enumerators, is_it)) return;
  throw ConversionError("a member of " + found->second.name, fmt::format("{}", number));
}

std::string Declarations::text() const {
  // The library has Symbol.dispose and every typed array, whatever the project's own settings.
  std::string text = "// Written by tickloop::Runtime::declarations().\n/// <reference lib=\"esnext\" />\n";
  for (const auto& [module, exports] : modules_) {
    text += '\n' + ModuleWriter(types_, module).write(exports);
  }
  if (modules_.contains("Script")) text += kScriptMembers;
  return text;
}

}  // namespace tickloop::host
