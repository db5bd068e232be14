// The quick UTF-8 routines agree with ICU, wherever in a block the bytes fall.

#include "engine/utf8.hpp"

#include <gtest/gtest.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <random>

namespace tickloop::engine {
namespace {

std::optional<std::u16string> decoded_by_icu(const std::string& bytes) {
  std::u16string units(bytes.size() + 1, u'\0');
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(units.data(), static_cast<std::int32_t>(units.size()), &length, bytes.data(),
                static_cast<std::int32_t>(bytes.size()), &status);
  if (status == U_INVALID_CHAR_FOUND) return std::nullopt;
  return units.substr(0, static_cast<std::size_t>(length));
}

std::optional<std::string> narrowed(const std::optional<std::u16string>& units) {
  if (!units || std::ranges::any_of(*units, [](char16_t unit) { return unit > 0xFF; })) return std::nullopt;
  return std::string(units->begin(), units->end());
}

TEST(Utf8, EveryBorderCaseIsJudgedAsIcuJudgesIt) {
  const std::string leads = "\x7F\x80\xBF\xC0\xC1\xC2\xC3\xC4\xDF\xE0\xE1\xED\xEF\xF0\xF1\xF4\xF5\xFF";
  const std::string followers = "\x7F\x80\x8F\x90\x9F\xA0\xBF\xC2";
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test must repeat.
  for (int round = 0; round < 40'000; ++round) {
    std::string bytes(random() % 50, 'a');
    bytes += leads[random() % leads.size()];
    for (auto more = random() % 5; more > 0; --more) {
      bytes += followers[random() % followers.size()];
    }
    bytes.append(random() % 2 * (random() % 40), 'z');
    const std::optional<std::u16string> expected = decoded_by_icu(bytes);
    ASSERT_EQ(is_utf8(bytes), expected.has_value()) << testing::PrintToString(bytes);
    ASSERT_EQ(decode_to_latin1(bytes), narrowed(expected)) << testing::PrintToString(bytes);
  }
}

TEST(Utf8, Latin1OfEveryLengthGoesThereAndBack) {
  std::string latin1;
  for (int count = 0; count < 300; ++count) {
    std::string bytes(utf8_length_of_latin1(latin1), '\0');
    encode_latin1(latin1, bytes);
    ASSERT_EQ(narrowed(decoded_by_icu(bytes)), latin1);
    ASSERT_EQ(decode_to_latin1(bytes), latin1);
    latin1 += static_cast<char>(count * 101);
  }
}

}  // namespace
}  // namespace tickloop::engine
