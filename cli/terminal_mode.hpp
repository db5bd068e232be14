#pragma once

namespace tickloop::cli {

/// If standard input is a terminal that the script then puts in raw mode, a signal that ends the process takes it out.
/// It gives those signals one-shot handlers, which still end the process.
void restore_terminal_at_fatal_signals();

}  // namespace tickloop::cli
