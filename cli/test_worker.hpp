#pragma once

#include "command_line.hpp"

namespace tickloop::cli {

/// A worker of `tickloop --test`: runs the files that it is sent, each in a fresh runtime, and then ends the process.
/// js/tickloop/test-command/worker.ts is the other end.
[[noreturn]] void serve_test_files(const Command& command);

}  // namespace tickloop::cli
