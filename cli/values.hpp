#pragma once

// Parsers for the values of options. Each throws std::invalid_argument with what it expected.

#include <chrono>
#include <cstdint>
#include <string_view>

namespace tickloop::cli {

/// Numbers with the units ms, s, m, h and d, added up: "200ms", "1.5s", "1h30m". At most 100 years.
std::chrono::nanoseconds parse_duration(std::string_view text);

/// "2030-01-31", then optionally "T09:30", ":15", ".250", and "Z" or "+01:00". As for JavaScript's Date, a date alone
/// is in UTC, and a time with no zone is local.
std::chrono::sys_time<std::chrono::milliseconds> parse_date(std::string_view text);

/// A number and a unit, in either case: "512KB", "64M", "1.5GiB". Each unit is 1,024 of the one before.
std::size_t parse_size(std::string_view text);

std::uint64_t parse_whole_number(std::string_view text);

}  // namespace tickloop::cli
