#pragma once

#include <functional>

#include "engine/context.hpp"
#include "modules/translation.hpp"

namespace tickloop::boundary {
class Binding;
}

namespace tickloop::modules {

/// The one binding that the translator's context has, for js/transform/platform.ts.
inline constexpr std::string_view kTranslatorBinding = "translator";
void define_translator(std::string_view name, boundary::Binding& binding);

/// Runs js/transform in an engine context of its own, out of reach of any script's patches and limits.
class TranslatorContext {
 public:
  /// `is_abandoned` is asked now and then during a long translation.
  explicit TranslatorContext(std::function<bool()> is_abandoned);

  /// Throws SourceError, or engine::Terminated if the translation was abandoned.
  Translation translate(std::string_view source, const Dialect& dialect);

  /// False once it has been abandoned, or the TypeScript compiler has crashed or run out of stack.
  [[nodiscard]] bool is_usable() const { return is_usable_ && !context_.terminating(); }

 private:
  engine::Value to_script(const std::optional<JsxSettings>& jsx);

  engine::Context context_;
  engine::Root translate_;
  bool is_usable_ = true;
};

}  // namespace tickloop::modules
