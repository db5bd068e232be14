#pragma once

#include <functional>
#include <memory>
#include <unordered_map>

#include "modules/translation.hpp"

namespace tickloop::modules {

/// One runtime's way to the threads that translate. Those belong to the process and keep nothing of any script's. Being
/// apart from the runtime lets it stop in the middle of the TypeScript compiler, which nothing can interrupt, lets it
/// compile one file while the next is translated, and lets the next runtime find a compiler that has started already.
class Translator {
 public:
  Translator();
  /// Abandons what is unfinished, and does not wait for it.
  ~Translator();
  Translator(const Translator&) = delete;
  Translator& operator=(const Translator&) = delete;

  /// Starts on a source that will be asked for, ahead of those started earlier. `key` stands for it and its dialect.
  void start(const std::string& key, std::string_view source, const Dialect& dialect);
  [[nodiscard]] bool has_started(const std::string& key) const { return started_.contains(key); }

  /// Throws SourceError. Gives nothing if `should_stop`, which it asks every few milliseconds, says so first.
  std::optional<Translation> translate(const std::string& key, std::string_view source, const Dialect& dialect,
                                       const std::function<bool()>& should_stop);

 private:
  struct Job;
  struct Queue;
  class Pool;

  void abandon();

  std::shared_ptr<Queue> queue_;
  std::unordered_map<std::string, std::shared_ptr<Job>> started_;
};

}  // namespace tickloop::modules
