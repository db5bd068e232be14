#pragma once

#include "command_line.hpp"

namespace tickloop::cli {

/// `tickloop --test`: finds the files, hands them to workers and prints the reports. It ends the process.
[[noreturn]] void run_tests(const Command& command);

/// Takes what belongs to --test out of the words of a command line, so that a test's fork() runs a plain script.
std::vector<std::string> without_test_flags(const std::vector<std::string>& words);

}  // namespace tickloop::cli
