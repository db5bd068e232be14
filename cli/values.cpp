#include "values.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cmath>
#include <ctime>
#include <optional>
#include <stdexcept>
#include <string>

namespace tickloop::cli {
namespace {

using namespace std::chrono;

/// Reads text from the front, and throws the one complaint that it was given when the text does not fit.
class Reader {
 public:
  Reader(std::string_view text, const char* complaint) : rest_(text), complaint_(complaint) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  void require(bool condition) const {
    if (!condition) throw std::invalid_argument(complaint_);
  }

  bool accept(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  /// The longest run of these characters.
  std::string_view run_of(std::string_view characters) {
    const std::string_view run = rest_.substr(0, rest_.find_first_not_of(characters));
    rest_.remove_prefix(run.size());
    return run;
  }

  template <class Number>
  [[nodiscard]] Number to_number(std::string_view digits) const {
    Number value{};
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    require(error == std::errc() && end == digits.end());
    return value;
  }

  /// A number of exactly `width` digits that is at most `highest`.
  int field(std::size_t width, unsigned highest) {
    require(rest_.size() >= width);
    const auto value = to_number<unsigned>(rest_.substr(0, width));
    require(value <= highest);
    rest_.remove_prefix(width);
    return static_cast<int>(value);
  }

 private:
  std::string_view rest_;
  const char* complaint_;
};

constexpr std::string_view kDigits = "0123456789";

nanoseconds read_unit(Reader& reader) {
  if (reader.accept("ms")) return 1ms;
  if (reader.accept("s")) return 1s;
  if (reader.accept("m")) return 1min;
  if (reader.accept("h")) return 1h;
  reader.require(reader.accept("d"));
  return days(1);
}

sys_days read_day(Reader& reader) {
  const year the_year(reader.field(4, 9999));
  reader.require(reader.accept("-"));
  const int the_month = reader.field(2, 12);
  reader.require(reader.accept("-"));
  const year_month_day date = the_year / the_month / reader.field(2, 31);
  reader.require(date.ok());
  return date;
}

milliseconds read_time_of_day(Reader& reader) {
  milliseconds time = hours(reader.field(2, 23));
  reader.require(reader.accept(":"));
  time += minutes(reader.field(2, 59));
  if (!reader.accept(":")) return time;
  time += seconds(reader.field(2, 59));
  if (!reader.accept(".")) return time;
  std::string fraction(reader.run_of(kDigits));
  reader.require(!fraction.empty());
  fraction.resize(3, '0');
  return time + milliseconds(reader.to_number<int>(fraction));
}

/// How far the local zone is ahead of UTC when its clocks show `shown`.
seconds local_offset(sys_time<milliseconds> shown) {
  const std::time_t as_utc = floor<seconds>(shown).time_since_epoch().count();
  std::tm fields{};
  gmtime_r(&as_utc, &fields);
  fields.tm_isdst = -1;
  return seconds(as_utc - std::mktime(&fields));
}

seconds read_offset(Reader& reader) {
  if (reader.accept("Z")) return 0s;
  const bool ahead = reader.accept("+");
  reader.require(ahead || reader.accept("-"));
  seconds offset = hours(reader.field(2, 23));
  reader.accept(":");
  offset += minutes(reader.field(2, 59));
  return ahead ? offset : -offset;
}

}  // namespace

nanoseconds parse_duration(std::string_view text) {
  Reader reader(text, "expected a duration such as 200ms, 90s, 1h30m or 7d");
  duration<long double, std::nano> total{};
  do {
    const auto count = reader.to_number<double>(reader.run_of("0123456789."));
    total += read_unit(reader) * static_cast<long double>(count);
    reader.run_of(" ");
  } while (!reader.done());
  if (total > years(100)) throw std::invalid_argument("the longest duration is 100 years");
  return round<nanoseconds>(total);
}

sys_time<milliseconds> parse_date(std::string_view text) {
  Reader reader(text, "expected an ISO date such as 2030-01-31 or 2030-01-31T09:30:00Z");
  sys_time<milliseconds> date = read_day(reader);
  if (reader.done()) return date;
  reader.require(reader.accept("T") || reader.accept(" "));
  date += read_time_of_day(reader);
  date -= reader.done() ? local_offset(date) : read_offset(reader);
  reader.require(reader.done());
  return date;
}

std::size_t parse_size(std::string_view text) {
  std::string lower_case(text);
  std::ranges::transform(text, lower_case.begin(), [](unsigned char letter) { return std::tolower(letter); });
  Reader reader(lower_case, "expected a size from 1KB to 1024GB, such as 64MB or 1.5GB");
  const auto count = reader.to_number<double>(reader.run_of("0123456789."));
  reader.run_of(" ");
  constexpr std::string_view kPrefixes = "kmg";
  const std::string_view prefix = reader.run_of(kPrefixes);
  reader.require(prefix.size() == 1);
  if (!reader.accept("ib")) reader.accept("b");
  const double bytes = count * std::pow(1024, kPrefixes.find(prefix) + 1);
  reader.require(reader.done() && bytes >= 1024 && bytes <= std::pow(1024, 4));
  return static_cast<std::size_t>(bytes);
}

std::uint64_t parse_whole_number(std::string_view text) {
  return Reader(text, "expected a whole number from 0 to 18446744073709551615").to_number<std::uint64_t>(text);
}

}  // namespace tickloop::cli
