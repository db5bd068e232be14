#include "bindings/file_casts.hpp"

namespace tickloop::boundary {
namespace {

const bindings::Services& services_of(const engine::Context& context) {
  return context.attached<bindings::Services>();
}

}  // namespace

bindings::Input Cast<bindings::Input>::from(engine::Value value) {
  if (!value.is_string()) return bindings::Input(read_view(value));
  const engine::Text text = engine::text_of(value);
  return text.is_ascii() ? bindings::Input(std::as_bytes(std::span(text.latin1))) : bindings::Input(text.to_utf8());
}

const OpaqueJSValue* Cast<bindings::Output>::to(engine::Context& context, bindings::Output output) {
  if (!output.as_text) return context.bytes(std::move(output.bytes)).raw();
  return context.from(bindings::Input(output.bytes).text()).raw();
}

files::Path Cast<files::Path>::from(engine::Value value) {
  std::string text(Cast<bindings::Input>::from(value).text());
  // The system would stop there, and use another path than was checked.
  if (text.find('\0') != std::string::npos) refuse(value, "a path without null bytes");
  const bindings::Services& services = services_of(value.context());
  return {std::move(text), services.working_directory, services.grants};
}

files::SharedFile Cast<files::SharedFile>::from(engine::Value value) {
  return services_of(value.context()).descriptors.find(from_script<int>(value));
}

const OpaqueJSValue* Cast<files::SharedFile>::to(engine::Context& context, files::SharedFile file) {
  return detail::make_number(services_of(context).descriptors.add(std::move(file)));
}

bindings::Surrendered Cast<bindings::Surrendered>::from(engine::Value value) {
  return {services_of(value.context()).descriptors.remove(from_script<int>(value))};
}

const OpaqueJSValue* Cast<files::Figures>::to(engine::Context& context, const files::Figures& figures) {
  constexpr std::size_t kMost = files::Figures::kMost;
  engine::Root& array = context.root_for(&engine::kTypeKey<files::Figures>);
  const std::span<double> slots = Cast<std::span<double>>::from(array.get());
  if (slots.size() < 2 * kMost) refuse(array.get(), "long enough for the figures");
  for (std::size_t index = 0; index < figures.values.size(); ++index) {
    const std::int64_t value = figures.values[index];
    slots[index] = static_cast<double>(value);
    slots[kMost + index] = static_cast<double>(static_cast<long double>(value) - slots[index]);
  }
  return array.get().raw();
}

}  // namespace tickloop::boundary
