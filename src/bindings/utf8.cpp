#include "bindings/utf8.hpp"

#include "engine/context.hpp"

namespace tickloop::bindings {

using engine::Arguments;

engine::Value make_utf8_binding(engine::Context& context) {
  const engine::Value binding = context.object();
  context.define(binding, "encodeUtf8", [&context](const Arguments& args) {
    const std::string text = args[0].to_string();
    return context.bytes(std::as_bytes(std::span(text)));
  });
  context.define(binding, "decodeUtf8", [](const Arguments& args) {
    const std::span<std::byte> bytes = args[0].bytes();
    return std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  });
  return binding;
}

}  // namespace tickloop::bindings
