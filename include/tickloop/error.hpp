#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace tickloop {

/// Something that a script threw, or a limit that it passed. A copy that holds nothing of the engine's.
/// what() is the name and the message, such as "TypeError: x is not a function".
class Error : public std::runtime_error {
 public:
  /// A field that is not known is empty, or 0.
  struct Details {
    std::string name;
    std::string message;
    std::string code;
    std::string stack;
    /// The place in the user's own source, counting from 1.
    std::string file;
    int line = 0;
    int column = 0;
    /// All of the above with the source line, laid out for a terminal.
    std::string report;
  };

  explicit Error(Details details)
      : std::runtime_error(details.name.empty() ? details.message : details.name + ": " + details.message),
        details_(std::move(details)) {
    if (details_.report.empty()) details_.report = what();
  }

  [[nodiscard]] const std::string& name() const { return details_.name; }
  [[nodiscard]] const std::string& message() const { return details_.message; }
  [[nodiscard]] const std::string& code() const { return details_.code; }
  [[nodiscard]] const std::string& stack() const { return details_.stack; }
  [[nodiscard]] const std::string& file() const { return details_.file; }
  [[nodiscard]] int line() const { return details_.line; }
  [[nodiscard]] int column() const { return details_.column; }
  [[nodiscard]] const std::string& report() const { return details_.report; }

 private:
  Details details_;
};

/// The host used the API wrongly: from the wrong thread, re-entrantly, or after the script had ended.
class UsageError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

}  // namespace tickloop
