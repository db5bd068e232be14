#include "modules/translator.hpp"

#include "engine/units.hpp"
#include "modules/errors.hpp"
#include "modules/source_map.hpp"

namespace tickloop::modules {
namespace {

using engine::Arguments;
using engine::Value;

constexpr int kStartsBeforeStaying = 4;

}  // namespace

class Translator::Worker {
 public:
  Worker() {
    const engine::Context::Scope scope(context_);
    const Value load_unit = engine::boot_units(context_, [this](std::string_view) { return platform_binding(); });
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
  /// The native half of js/transform/platform.ts.
  Value platform_binding() {
    const Value binding = context_.object();
    context_.define(binding, "encode", [this](const Arguments& args) {
      const std::string text = args[0].to_string();
      return context_.bytes(std::as_bytes(std::span(text)));
    });
    context_.define(binding, "decode", [](const Arguments& args) {
      return std::string_view(reinterpret_cast<const char*>(args[0].bytes().data()), args[0].bytes().size());
    });
    context_.define(binding, "compilerBinary", [this](const Arguments&) {
      return context_.bytes(std::as_bytes(std::span(engine::find_unit("transform/amaro.wasm")->code)));
    });
    return binding;
  }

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

Translation Translator::translate(std::string_view source, Dialect dialect) {
  if (!worker_) {
    worker_ = std::make_unique<Worker>();
    ++starts_;
  }
  try {
    return worker_->translate(source, dialect);
  } catch (const SourceError& error) {
    // The TypeScript compiler is in no state to go on once it has crashed or run out of stack.
    const bool has_overflowed = error.code() == "ERR_NESTING_LIMIT" && dialect.language != "javascript";
    if (has_overflowed || error.code() == "ERR_TRANSLATION_FAILED") worker_.reset();
    throw;
  }
}

void Translator::rest() {
  if (starts_ < kStartsBeforeStaying) worker_.reset();
}

}  // namespace tickloop::modules
