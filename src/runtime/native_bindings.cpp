// What a unit gets from nativeBinding(name).

#include "bindings/diagnostics.hpp"
#include "bindings/handles.hpp"
#include "bindings/inspect.hpp"
#include "bindings/loop.hpp"
#include "bindings/process.hpp"
#include "bindings/settings.hpp"
#include "bindings/signals.hpp"
#include "bindings/system.hpp"
#include "bindings/utf8.hpp"
#include "runtime/core.hpp"

namespace tickloop::runtime {

engine::Value Core::make_binding(std::string_view name) {
  using namespace bindings;
  if (name == "settings") return settings_binding(context_, options_, loop_.clock());
  if (name == "loop") return loop_binding(context_, loop_, driver_);
  if (name == "rejections") return rejections_binding(context_);
  if (name == "ending") return ending_binding(context_, [this](Outcome outcome) { end(std::move(outcome)); });
  if (name == "process") return process_binding(context_, options_, loop_.ledger());
  if (name == "output") return console_.binding(context_);
  if (name == "handles") return handles_binding(context_, dispatcher_, handles_, options_);
  if (name == "signals") return signals_binding(context_, dispatcher_, signals_, options_.signals);
  if (name == "system-errors") return system_errors_binding(context_);
  if (name == "diagnostics") return diagnostics_binding(context_, recorder_);
  if (name == "tasks") return host::tasks_binding(host_);
  if (name == "inspect") return make_inspect_binding(context_);
  if (name == "utf8") return make_utf8_binding(context_);
  if (name == "modules") return modules_.bind(context_);
  throw std::out_of_range("no native binding " + std::string(name));
}

}  // namespace tickloop::runtime
