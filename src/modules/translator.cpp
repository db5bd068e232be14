#include "modules/translator.hpp"

#include "boundary/units.hpp"
#include "boundary/utf8.hpp"
#include "modules/errors.hpp"
#include "modules/source_map.hpp"

namespace tickloop::modules {
namespace {

using engine::Value;

constexpr int kStartsBeforeStaying = 4;

thread_local constinit bool stays_on_thread = false;

}  // namespace

void define_translator(std::string_view name, boundary::Binding& binding) {
  if (name != kTranslatorBinding) throw std::out_of_range("the translator has no binding " + std::string(name));
  boundary::add_utf8_functions(binding);
  binding.def("compilerBinary", [] {
    return boundary::CopyOf{std::as_bytes(std::span(boundary::find_unit("transform/amaro.wasm")->code))};
  });
}

class Translator::Worker {
 public:
  Worker() {
    const engine::Context::Scope scope(context_);
    const Value load_unit = boundary::boot_units(context_, define_translator);
    translate_ = engine::Root(load_unit.call({context_.from("transform/translate")}).get("translate"));
  }

  Translation translate(std::string_view source, Dialect dialect) {
    const engine::Context::Scope scope(context_);
    try {
      return read_result(
          translate_.get().call({context_.from(source), context_.from(dialect.language), context_.from(dialect.goal)}));
    } catch (const engine::ScriptError& error) {
      // The thrown value belongs to this context, and must not reach the script's.
      throw SourceError("ERR_TRANSLATION_FAILED", "Cannot translate this file: " + error.value().to_string(), {});
    }
  }

 private:
  static Translation read_result(Value result) {
    const auto text = [&result](std::string_view name) { return result.get(name).to_string(); };
    const Value fault = result.get("fault");
    if (fault.is_undefined()) {
      return {text("prologue"), text("body"), text("interface"), text("editsMap"), text("typesMap")};
    }
    const Position position{fault.get("position").get("line").to_int(), fault.get("position").get("column").to_int()};
    throw SourceError(fault.get("code").to_string(), fault.get("message").to_string(),
                      SourceMap(text("typesMap")).original(position));
  }

  engine::Context context_;
  engine::Root translate_;
};

Translator::Translator() = default;
Translator::~Translator() = default;

void Translator::stay_on_this_thread() {
  stays_on_thread = true;
}

std::unique_ptr<Translator::Worker>& Translator::worker() {
  if (!stays_on_thread) return worker_;
  thread_local std::unique_ptr<Worker> shared;
  return shared;
}

Translation Translator::translate(std::string_view source, Dialect dialect) {
  std::unique_ptr<Worker>& current = worker();
  if (!current) {
    current = std::make_unique<Worker>();
    ++starts_;
  }
  try {
    return current->translate(source, dialect);
  } catch (const SourceError& error) {
    // The TypeScript compiler is in no state to go on once it has crashed or run out of stack.
    const bool has_overflowed = error.code() == "ERR_NESTING_LIMIT" && dialect.language != "javascript";
    if (has_overflowed || error.code() == "ERR_TRANSLATION_FAILED") current.reset();
    throw;
  }
}

void Translator::rest() {
  if (starts_ < kStartsBeforeStaying) worker_.reset();
}

}  // namespace tickloop::modules
