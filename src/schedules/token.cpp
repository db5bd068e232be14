#include "schedules/token.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "schedules/hash.hpp"

namespace tickloop::schedules {
namespace {

constexpr std::string_view kVersion = "1";
/// Each is four bits of a number, lowest first. One from the second half says that more of the number follows.
constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::size_t kRadix = 16;
constexpr std::size_t kCheckLength = 3;
constexpr std::size_t kLongestToken = 100'000;

constexpr std::int64_t kMillisPerDay = std::chrono::milliseconds(std::chrono::days(1)).count();
/// As far as a Date reaches, either way.
constexpr std::uint64_t kMostDays = 100'000'000;

enum Flag : unsigned { before_1970 = 1, has_patience = 2, every_flag = 3 };

void put_number(std::string& text, std::uint64_t number) {
  for (; number >= kRadix; number /= kRadix) {
    text += kDigits[kRadix + number % kRadix];
  }
  text += kDigits[number];
}

std::string check_of(std::string_view text) {
  std::string check;
  for (unsigned bits = fold_hash(hash_text(text)); check.size() < kCheckLength; bits /= kDigits.size()) {
    check += kDigits[bits % kDigits.size()];
  }
  return check;
}

[[noreturn]] void refuse_as_damaged() {
  throw std::invalid_argument("the token is damaged or cut short");
}

class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : text_(text) {}

  [[nodiscard]] bool is_done() const { return text_.empty(); }

  template <class Number = std::uint32_t>
  Number take(std::uint64_t most = std::numeric_limits<Number>::max()) {
    std::uint64_t number = 0;
    for (unsigned shift = 0; shift < std::numeric_limits<std::uint64_t>::digits && !is_done(); shift += 4) {
      const std::size_t digit = kDigits.find(text_.front());
      text_.remove_prefix(1);
      number |= std::uint64_t{digit % kRadix} << shift;
      if (digit == std::string_view::npos || number > most) break;
      if (digit < kRadix) return static_cast<Number>(number);
    }
    refuse_as_damaged();
  }

 private:
  std::string_view text_;
};

void put_disturbance(std::string& text, const Disturbance& disturbance) {
  const Point& point = disturbance.point;
  put_number(text, static_cast<unsigned>(disturbance.action));
  put_number(text, static_cast<unsigned>(point.kind));
  put_number(text, point.line);
  put_number(text, point.subject);
  put_number(text, point.step);
  if (point.kind == EventKind::data) put_number(text, point.offset);
  put_number(text, disturbance.millis);
  if (disturbance.action == Action::delay) put_number(text, disturbance.turns);
}

Disturbance take_disturbance(NumberReader& numbers) {
  Disturbance disturbance{.action = Action{numbers.take<std::uint8_t>(static_cast<unsigned>(Action::delay))}};
  Point& point = disturbance.point;
  point.kind = EventKind{numbers.take<std::uint8_t>(kEventKinds - 1)};
  point.line = numbers.take<std::uint16_t>();
  point.subject = numbers.take();
  point.step = numbers.take();
  if (point.kind == EventKind::data) point.offset = numbers.take();
  disturbance.millis = numbers.take(std::chrono::milliseconds(kLongestDisturbance).count());
  if (disturbance.action != Action::delay) return disturbance;
  if (!can_be_delayed(point.kind)) refuse_as_damaged();
  disturbance.turns = numbers.take(kMostTurns);
  return disturbance;
}

/// What stands between the version and the check.
std::string_view body_of(std::string_view token) {
  const std::size_t dash = token.find_first_not_of("0123456789");
  if (dash == 0 || dash == std::string_view::npos || token[dash] != '-') {
    throw std::invalid_argument("expected a token that --explore printed, which starts with \"1-\"");
  }
  if (token.substr(0, dash) != kVersion) {
    throw std::invalid_argument("the token is in another format version than this tickloop reads, which is 1");
  }
  if (token.size() > kLongestToken) throw std::invalid_argument("a token has at most 100,000 characters");
  if (token.size() < dash + 1 + kCheckLength) refuse_as_damaged();
  const std::string_view checked = token.substr(0, token.size() - kCheckLength);
  if (!token.ends_with(check_of(checked))) refuse_as_damaged();
  return checked.substr(dash + 1);
}

}  // namespace

std::string to_token(const Schedule& schedule) {
  std::string text = std::string(kVersion) + '-';
  const std::int64_t epoch = schedule.epoch.time_since_epoch().count();
  put_number(text, (epoch < 0 ? before_1970 : 0U) | (schedule.patience ? has_patience : 0U));
  put_number(text, static_cast<std::uint64_t>(std::abs(epoch) / kMillisPerDay));
  put_number(text, static_cast<std::uint64_t>(std::abs(epoch) % kMillisPerDay));
  put_number(text, schedule.random_seed);
  if (schedule.patience) {
    put_number(text, schedule.patience->callbacks);
    put_number(text, schedule.patience->seconds);
  }
  for (const Disturbance& disturbance : schedule.disturbances) {
    put_disturbance(text, disturbance);
  }
  return text + check_of(text);
}

Schedule parse_token(std::string_view token) {
  NumberReader numbers(body_of(token));
  Schedule schedule;
  const std::uint32_t flags = numbers.take(every_flag);
  const auto days = numbers.take<std::int64_t>(kMostDays);
  const std::chrono::milliseconds distance(days * kMillisPerDay + numbers.take(kMillisPerDay - 1));
  schedule.epoch += (flags & before_1970) != 0 ? -distance : distance;
  schedule.random_seed = numbers.take<std::uint64_t>();
  if ((flags & has_patience) != 0) schedule.patience = {.callbacks = numbers.take(), .seconds = numbers.take()};
  while (!numbers.is_done()) {
    schedule.disturbances.push_back(take_disturbance(numbers));
  }
  return schedule;
}

}  // namespace tickloop::schedules
