#pragma once

namespace tickloop::runtime {

/// Throws std::runtime_error, saying what is short, where the engine, GLib or libuv would abort or hang as a runtime
/// starts on this thread. It does nothing once it has passed on a thread. src/engine checks the engine itself.
void check_requirements();

}  // namespace tickloop::runtime
