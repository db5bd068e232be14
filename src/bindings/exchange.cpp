#include "bindings/exchange.hpp"

#include <array>
#include <memory>
#include <new>

#include "io/stream.hpp"

namespace tickloop::bindings {

using engine::Context;
using engine::Value;

namespace {

struct Exchange {
  enum Field : std::size_t { id, event, value, field_count };

  std::array<double, field_count> fields{};
  std::array<std::int32_t, io::Handles::kReadSize / sizeof(std::int32_t)> memory{};
  engine::Root receiver;
};

Value layout(Context& context) {
  const Value layout = context.object();
  const auto name = [&](std::string_view key, auto value) { layout.set(key, context.from(static_cast<int>(value))); };
  name("ID", Exchange::id);
  name("EVENT", Exchange::event);
  name("VALUE", Exchange::value);
  name("DATA", io::Notice::Event::data);
  name("END", io::Notice::Event::end);
  name("CONNECTION", io::Notice::Event::connection);
  name("CONNECTED", io::Notice::Event::connected);
  name("WRITTEN", io::Notice::Event::written);
  name("SHUT_DOWN", io::Notice::Event::shut_down);
  name("RESOLVED", io::Notice::Event::resolved);
  name("CLOSED", io::Notice::Event::closed);
  return layout;
}

void store(Exchange& exchange, io::HandleId id, const io::Notice& notice) {
  const std::size_t size = notice.data.copy(reinterpret_cast<char*>(exchange.memory.data()), sizeof exchange.memory);
  exchange.fields[Exchange::id] = static_cast<double>(id);
  exchange.fields[Exchange::event] = static_cast<int>(notice.event);
  exchange.fields[Exchange::value] = size > 0 ? static_cast<double>(size) : static_cast<double>(notice.value);
}

std::int64_t write_from(const Exchange& exchange, io::Handles& handles) noexcept {
  auto* stream = handles.find<io::Stream>(static_cast<io::HandleId>(exchange.fields[Exchange::id]));
  if (stream == nullptr) return UV_EBADF;
  const double size = exchange.fields[Exchange::value];
  if (!(size >= 0 && size <= sizeof exchange.memory)) return UV_EINVAL;
  try {
    return stream->write(std::as_bytes(std::span(exchange.memory)).first(static_cast<std::size_t>(size)));
  } catch (const std::bad_alloc&) {
    return UV_ENOMEM;
  }
}

}  // namespace

void define_exchange(Value binding, Dispatcher& dispatcher, io::Handles& handles) {
  Context& context = binding.context();
  // The functions own it, and they live as long as the context.
  const auto exchange = std::make_shared<Exchange>();
  binding.set("layout", layout(context));
  binding.set("fields", context.view(exchange->fields));
  binding.set("memory", context.view(exchange->memory));
  binding.set("writeFromMemory", context.direct_function([exchange, &handles] {  //
    return static_cast<double>(write_from(*exchange, handles));
  }));
  context.define(binding, "setReceiver", [exchange](const engine::Arguments& args) {  //
    exchange->receiver = engine::Root(args[0]);
  });
  handles.set_receiver([exchange, &context, &dispatcher](io::HandleId id, const io::Notice& notice) {
    store(*exchange, id, notice);
    const Context::Scope scope(context);
    dispatcher.call(exchange->receiver.get());
  });
}

}  // namespace tickloop::bindings
