#include "modules/translator_context.hpp"

#include "boundary/units.hpp"
#include "boundary/utf8.hpp"
#include "modules/errors.hpp"
#include "modules/outline.hpp"
#include "modules/source_map.hpp"

namespace tickloop::modules {

namespace {

using engine::Value;

struct OutlineBytes {
  boundary::Typed<"Uint8Array"> stretches;
  boundary::Typed<"Uint8Array"> uses;

  static constexpr auto kScriptName = "OutlineBytes";
  static void fields(auto field) {
    field("stretches", &OutlineBytes::stretches);
    field("uses", &OutlineBytes::uses);
  }
};

}  // namespace

void define_translator(std::string_view name, boundary::Binding& binding) {
  if (name != kTranslatorBinding) throw std::out_of_range("the translator has no binding " + std::string(name));
  boundary::add_utf8_functions(binding);
  binding.def("compilerBinary", [] {
    return boundary::CopyOf{std::as_bytes(std::span(boundary::find_unit("transform/amaro.wasm")->code))};
  });
  binding.def("outlineOf", [&context = binding.context()](std::string_view text) {
    const Outline outline = outline_of(text);
    return OutlineBytes{context.bytes(std::as_bytes(std::span(outline.stretches))),
                        context.bytes(std::as_bytes(std::span(outline.uses)))};
  });
}

TranslatorContext::TranslatorContext(std::function<bool()> is_abandoned) {
  const engine::Context::Scope scope(context_);
  const Value load_unit = boundary::boot_units(context_, define_translator);
  translate_ = engine::Root(load_unit.call({context_.from("transform/translate")}).get("translate"));
  context_.watch(std::chrono::milliseconds(100), [this, is_abandoned = std::move(is_abandoned)] {
    if (is_abandoned()) context_.terminate();
  });
}

Translation TranslatorContext::translate(std::string_view source, const Dialect& dialect) {
  const engine::Context::Scope scope(context_);
  try {
    const Value result =
        translate_.get().call({context_.from(source), context_.from(dialect.language), context_.from(dialect.goal),
                               to_script(dialect.jsx), context_.from(dialect.may_skim)});
    const auto text = [&result](std::string_view name) { return result.get(name).to_string(); };
    const Value fault = result.get("fault");
    if (fault.is_undefined()) {
      return {text("prologue"), text("body"), text("interface"), text("editsMap"), text("typesMap")};
    }
    const std::string code = fault.get("code").to_string();
    is_usable_ = code != "ERR_NESTING_LIMIT" || dialect.language == "javascript";
    const Position position{fault.get("position").get("line").to_int(), fault.get("position").get("column").to_int()};
    throw SourceError(code, fault.get("message").to_string(), MapChain(text("typesMap")).original(position));
  } catch (const engine::ScriptError& error) {
    is_usable_ = false;
    // The thrown value belongs to this context, and must not reach the script's.
    throw SourceError("ERR_TRANSLATION_FAILED", "Cannot translate this file: " + error.value().to_string(), {});
  }
}

Value TranslatorContext::to_script(const std::optional<JsxSettings>& jsx) {
  if (!jsx) return context_.undefined();
  const Value settings = context_.object();
  settings.set("isAutomatic", context_.from(jsx->is_automatic));
  settings.set("factory", context_.from(jsx->factory));
  settings.set("fragment", context_.from(jsx->fragment));
  settings.set("importSource", context_.from(jsx->import_source));
  return settings;
}

}  // namespace tickloop::modules
