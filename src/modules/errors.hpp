#pragma once

#include <string>
#include <utility>

#include "engine/value.hpp"

namespace tickloop::modules {

/// A place in a text. Both numbers count from 1, and columns count UTF-16 code units, as the engine does.
struct Position {
  int line = 1;
  int column = 1;

  auto operator<=>(const Position&) const = default;

  static constexpr auto kScriptName = "Position";
  static void fields(auto field) {
    field("line", &Position::line);
    field("column", &Position::column);
  }
};

/// Everything in this folder fails with this, or with SourceError. Its code is Node's, where Node has one.
class LoadError : public engine::NativeError {
 public:
  LoadError(std::string code, const std::string& message, engine::ErrorType type = engine::ErrorType::error)
      : NativeError(type, std::move(code), message) {}
};

/// A fault at a known place in the file being loaded.
class SourceError : public LoadError {
 public:
  SourceError(std::string code, const std::string& message, Position where)
      : LoadError(std::move(code), message, engine::ErrorType::syntax_error), position(where) {}

  Position position;
};

}  // namespace tickloop::modules
