#pragma once

#include <memory>

#include "modules/translation.hpp"

namespace tickloop::boundary {
class Binding;
}

namespace tickloop::modules {

/// The one binding that the translator's context has, for js/transform/platform.ts.
inline constexpr std::string_view kTranslatorBinding = "translator";
void define_translator(std::string_view name, boundary::Binding& binding);

/// Runs js/transform in an engine context of its own: out of reach of the script's patches and limits, and with the
/// tens of megabytes that the TypeScript compiler takes given back by rest().
class Translator {
 public:
  Translator();
  ~Translator();

  /// Throws SourceError.
  Translation translate(std::string_view source, Dialect dialect);

  /// Ends the context. The next translation starts another, which takes tens of milliseconds, so a script that keeps
  /// coming back for more keeps its context.
  void rest();

  /// From now on this thread's translators share one context, which stays. For a thread that runs one test file after
  /// another, where starting the TypeScript compiler for each would take ten times as long as the file.
  static void stay_on_this_thread();

 private:
  class Worker;
  std::unique_ptr<Worker>& worker();

  std::unique_ptr<Worker> worker_;
  int starts_ = 0;
};

}  // namespace tickloop::modules
