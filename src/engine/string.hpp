#pragma once

#include <JavaScriptCore/JavaScript.h>

#include <string>
#include <string_view>

namespace tickloop::engine {

/// Owns one of the C API's strings. For use inside src/engine.
class String {
 public:
  /// Bytes that are not UTF-8 become U+FFFD.
  explicit String(std::string_view text);
  explicit String(JSStringRef adopted) : raw_(adopted) {}
  ~String();
  String(const String&) = delete;
  String& operator=(const String&) = delete;

  [[nodiscard]] JSStringRef raw() const { return raw_; }
  [[nodiscard]] std::string to_utf8() const;

 private:
  JSStringRef raw_;
};

}  // namespace tickloop::engine
