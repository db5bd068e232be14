#pragma once

// How the arguments and results of file operations cross to script and back. Each finds its runtime's Services attached
// to the context.

#include "bindings/services.hpp"
#include "files/descriptors.hpp"
#include "files/metadata.hpp"
#include "files/place.hpp"

namespace tickloop::bindings {

/// What to write: a view of script's memory, or a string as UTF-8.
class Input {
 public:
  explicit Input(std::span<const std::byte> view) : view_(view) {}
  explicit Input(std::string text) : owned_(std::move(text)) {}

  [[nodiscard]] std::span<const std::byte> bytes() const { return owned_ ? std::as_bytes(std::span(*owned_)) : view_; }
  [[nodiscard]] std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes().data()), bytes().size()};
  }
  /// Makes it fit to take to another thread.
  void own() {
    if (!owned_) owned_.emplace(text());
  }

 private:
  std::span<const std::byte> view_;
  std::optional<std::string> owned_;
};

/// Bytes that script gets either as they are, or decoded as UTF-8.
struct Output {
  boundary::Bytes bytes;
  bool as_text = false;

  static Output of(std::string_view text, bool as_text) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {{bytes.begin(), bytes.end()}, as_text};
  }
};

/// A descriptor that stops being the script's as it is passed.
struct Surrendered {
  files::SharedFile file;
};

struct FileFailure : files::Failure {
  static constexpr auto kScriptName = "Failure";
  static void fields(auto field) {
    field("status", &FileFailure::status);
    field("syscall", &FileFailure::syscall);
    field("path", &FileFailure::path);
    field("dest", &FileFailure::dest);
    field("denied", &FileFailure::denied);
    field("size", &FileFailure::size);
  }
};

}  // namespace tickloop::bindings

namespace tickloop::boundary {

template <>
struct Cast<bindings::Input> {
  static bindings::Input from(engine::Value value);
  static std::string name(NamedTypes& /*types*/) { return "string | ArrayBufferView"; }
};

template <>
struct Cast<bindings::Output> {
  static const OpaqueJSValue* to(engine::Context& context, bindings::Output output);
  static std::string name(NamedTypes& /*types*/) { return "string | Uint8Array"; }
};

template <>
struct Cast<files::Path> {
  static files::Path from(engine::Value value);
  static std::string name(NamedTypes& /*types*/) { return "string | Uint8Array"; }
};

/// A descriptor. One that is not the script's becomes null, and one that is a result becomes the script's.
template <>
struct Cast<files::SharedFile> {
  static files::SharedFile from(engine::Value value);
  static const OpaqueJSValue* to(engine::Context& context, files::SharedFile file);
  static std::string name(NamedTypes& /*types*/) { return "number"; }
};

template <>
struct Cast<bindings::Surrendered> {
  static bindings::Surrendered from(engine::Value value);
  static std::string name(NamedTypes& /*types*/) { return "number"; }
};

/// Each as the nearest double, and from Figures::kMost on, what each lost by that. Every result is the same array,
/// which script must read at once.
template <>
struct Cast<files::Figures> {
  static const OpaqueJSValue* to(engine::Context& context, const files::Figures& figures);
  static std::string name(NamedTypes& /*types*/) { return "Float64Array"; }
};

}  // namespace tickloop::boundary
