#include "host/typescript.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "host/arrays.hpp"
#include "host/reference.hpp"

namespace tickloop::host {
namespace {

using detail::Form;
using Flow = TypeSpeller::Flow;

/// Between spaces.
constexpr std::string_view kReservedWords =
    " arguments await break case catch class const continue debugger default delete do else enum eval export extends"
    " false finally for function globalThis if implements import in instanceof interface let new null package private"
    " protected public return static super switch this throw true try typeof undefined var void while with yield ";

/// A longer std::array is declared as an array of any length.
constexpr std::size_t kLongestTuple = 16;

constexpr std::string_view kAnyFunction = "(...args: any[]) => any";

bool is_identifier(std::string_view name) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto is_allowed = [&](char letter) {
    return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
           letter == '$';
  };
  return !name.empty() && !is_digit(name.front()) && std::ranges::all_of(name, is_allowed);
}

/// Fit to stand before `[]`.
std::string as_operand(const std::string& type) {
  return type.find(' ') == std::string::npos ? type : '(' + type + ')';
}

void add_choice(std::vector<std::string>& choices, const std::string& type) {
  if (std::ranges::count(choices, type) == 0) choices.push_back(type);
}

std::string union_of(std::vector<std::string> choices) {
  for (std::string& choice : choices) {
    if (choices.size() > 1 && choice.find("=>") != std::string::npos) choice = as_operand(choice);
  }
  return fmt::format("{}", fmt::join(choices, " | "));
}

bool may_be_left_out(const Form& form) {
  if (form.kind == Form::Kind::choice)
    return std::ranges::any_of(form.parts, [](const Form* part) { return may_be_left_out(*part); });
  return form.kind == Form::Kind::optional || form.kind == Form::Kind::nothing;
}

Flow reversed(Flow flow) {
  return flow == Flow::to_host ? Flow::to_script : Flow::to_host;
}

}  // namespace

bool is_plain_name(std::string_view name) {
  return is_identifier(name) && kReservedWords.find(fmt::format(" {} ", name)) == std::string_view::npos;
}

std::string quoted(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      literal += fmt::format("\\u{:04x}", static_cast<int>(letter));
      continue;
    }
    if (letter == '"' || letter == '\\') literal += '\\';
    literal += letter;
  }
  return literal + '"';
}

std::string property_key(std::string_view name) {
  return is_identifier(name) && name != "new" ? std::string(name) : host::quoted(name);
}

std::string TypeSpeller::named(const Form& form) const {
  const auto found = types_.find(&form);
  if (found == types_.end()) {
    return form.kind == Form::Kind::enumeration ? "number" : fmt::format("unknown /* {} is not bound */", form.name);
  }
  const DeclaredType& type = found->second;
  return type.module == module_ ? type.name : fmt::format("import({}).{}", host::quoted(type.module), type.name);
}

/// A class of the host's may hide it.
std::string TypeSpeller::global(std::string_view name) const {
  const auto hides = [&](const auto& entry) { return entry.second.module == module_ && entry.second.name == name; };
  return fmt::format("{}{}", std::ranges::any_of(types_, hides) ? "globalThis." : "", name);
}

std::string TypeSpeller::parameters(const DeclaredFunction& function, Flow flow) const {
  const std::span<const Form* const> forms = function.form->parts.subspan(1);
  std::size_t required = forms.size();
  while (flow == Flow::to_host && required > 0 && may_be_left_out(*forms[required - 1])) {
    --required;
  }
  std::vector<std::string> names;
  std::vector<std::string> declared;
  for (std::size_t index = 0; index < forms.size(); ++index) {
    std::string name = function.parameter_names.empty() ? "" : function.parameter_names[index];
    if (!is_identifier(name)) name = fmt::format("arg{}", index + 1);
    while (!is_plain_name(name) || std::ranges::count(names, name) > 0) {
      name += '_';
    }
    names.push_back(name);
    std::vector<std::string> choices;
    add_choices(*forms[index], flow, choices);
    if (index >= required && choices.size() > 1) std::erase(choices, "undefined");
    declared.push_back(fmt::format("{}{}: {}", name, index < required ? "" : "?", union_of(choices)));
  }
  return fmt::format("({})", fmt::join(declared, ", "));
}

std::string TypeSpeller::function(const Form& form, Flow flow) const {
  if (form.parts.empty()) return std::string(kAnyFunction);
  return fmt::format("{} => {}", parameters({&form}, reversed(flow)), type(*form.parts[0], flow));
}

std::string TypeSpeller::list(const Form& form, Flow flow) const {
  const std::string_view modifier = flow == Flow::to_host ? "readonly " : "";
  std::vector<std::string> items;
  if (form.kind == Form::Kind::tuple) {
    for (const Form* const part : form.parts) {
      items.push_back(type(*part, flow));
    }
  } else if (form.length <= kLongestTuple) {
    items.assign(form.length, type(*form.parts[0], flow));
  } else {
    return fmt::format("{}{}[]", modifier, as_operand(type(*form.parts[0], flow)));
  }
  return fmt::format("{}[{}]", modifier, fmt::join(items, ", "));
}

void TypeSpeller::add_choices(const Form& form, Flow flow, std::vector<std::string>& choices) const {
  const bool to_host = flow == Flow::to_host;
  switch (form.kind) {
    case Form::Kind::optional:
    case Form::Kind::nullable:
      add_choices(*form.parts[0], flow, choices);
      if (to_host || form.kind == Form::Kind::nullable) add_choice(choices, "null");
      if (form.kind == Form::Kind::optional) add_choice(choices, "undefined");
      break;
    case Form::Kind::choice:
      for (const Form* const part : form.parts) {
        add_choices(*part, flow, choices);
      }
      break;
    case Form::Kind::nothing:
      if (to_host) add_choice(choices, "null");
      add_choice(choices, "undefined");
      break;
    default:
      add_choice(choices, type(form, flow));
  }
}

std::string TypeSpeller::type(const Form& form, Flow flow) const {
  const bool to_host = flow == Flow::to_host;
  std::vector<std::string> choices;
  switch (form.kind) {
    case Form::Kind::value:
      return to_host ? "unknown" : "any";
    case Form::Kind::custom:
      return form.name.empty() ? "any" : std::string(form.name);
    case Form::Kind::nothing:
      return "void";
    case Form::Kind::boolean:
      return "boolean";
    case Form::Kind::number:
      return "number";
    case Form::Kind::string:
      return "string";
    case Form::Kind::bigint:
      return "bigint";
    case Form::Kind::bytes:
      return to_host ? union_of({global("Uint8Array"), global("ArrayBuffer"), global("DataView")})
                     : global("Uint8Array");
    case Form::Kind::enumeration:
    case Form::Kind::instance:
      return named(form);
    case Form::Kind::typed_array:
      if (to_host && form.element == detail::Element::byte) return global("ArrayBufferView");
      return global(typed_array_name(form.element));
    case Form::Kind::shared_array:
      return global(typed_array_name(form.element));
    case Form::Kind::script_object:
      return to_host ? "object" : "any";
    case Form::Kind::function:
      return function(form, flow);
    case Form::Kind::promise:
      return fmt::format("{}<{}>", global(to_host ? "PromiseLike" : "Promise"), type(*form.parts[0], flow));
    case Form::Kind::list:
    case Form::Kind::tuple:
      return list(form, flow);
    case Form::Kind::record:
      // An interface has no index signature, and so would not pass for a record of anything.
      if (to_host && form.parts[0]->kind == Form::Kind::value) return "object";
      return fmt::format("{{ [key: string]: {} }}", type(*form.parts[0], flow));
    case Form::Kind::optional:
    case Form::Kind::nullable:
    case Form::Kind::choice:
      add_choices(form, flow, choices);
      break;
  }
  return union_of(std::move(choices));
}

std::string TypeSpeller::type_of(const Value& value) const {
  std::vector<std::string> parts;
  switch (value.kind()) {
    case Value::Kind::undefined:
      return "undefined";
    case Value::Kind::null:
      return "null";
    case Value::Kind::boolean:
      return "boolean";
    case Value::Kind::number:
      return "number";
    case Value::Kind::string:
      return "string";
    case Value::Kind::bigint:
      return "bigint";
    case Value::Kind::bytes:
      return global("Uint8Array");
    case Value::Kind::typed_array:
      return global(typed_array_name(element_in(value)));
    case Value::Kind::instance:
      return named(*read_foreign<Instance>(value, "an instance").reference.object.type);
    case Value::Kind::function:
      return std::string(kAnyFunction);
    case Value::Kind::promise:
      return global("Promise") + "<any>";
    case Value::Kind::array:
      for (const Value& item : value.array()) {
        add_choice(parts, type_of(item));
        if (parts.size() > kLongestTuple) return "any[]";
      }
      return parts.empty() ? "any[]" : as_operand(union_of(std::move(parts))) + "[]";
    case Value::Kind::object:
      for (const auto& [key, member] : value.object()) {
        parts.push_back(fmt::format("{}: {}", property_key(key), type_of(member)));
      }
      return parts.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(parts, "; "));
    case Value::Kind::script_object:
      break;
  }
  return "any";
}

}  // namespace tickloop::host
