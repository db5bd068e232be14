// What the loader parses itself: cache entries, source maps and package.json. Each gets seeded random damage.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "modules/cache.hpp"
#include "modules/package_targets.hpp"
#include "modules/paths.hpp"
#include "modules/source_map.hpp"
#include "scratch_folder.hpp"

namespace tickloop::modules {
namespace {

class Random {
 public:
  std::size_t below(std::size_t limit) { return engine_() % limit; }

  std::string one_of(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }

  /// Changes, drops, repeats or cuts off some of the bytes.
  std::string damage(std::string text, std::string_view alphabet) {
    for (std::size_t count = 1 + below(3); count > 0 && !text.empty(); --count) {
      const std::size_t place = below(text.size());
      const std::size_t way = below(8);
      if (way < 4) text[place] = alphabet[below(alphabet.size())];
      if (way == 4 || way == 5) text.erase(place, 1 + below(8));
      if (way == 6) text.insert(place, text.substr(place, 1 + below(8)));
      if (way == 7) text.resize(place);
    }
    return text;
  }

 private:
  std::mt19937 engine_{20260101};  // NOLINT(cert-msc32-c,cert-msc51-cpp): failures must repeat.
};

const Dialect kModule{"javascript", "module"};

Translation sample(std::size_t body_size = 40) {
  return {"prologue", std::string(body_size, 'b'), "{}", "AAAA", ""};
}

TEST(Cache, KeyCoversTheSourceAndHowItIsRead) {
  EXPECT_EQ(Cache::key_of("a", kModule), Cache::key_of("a", kModule));
  EXPECT_NE(Cache::key_of("a", kModule), Cache::key_of("b", kModule));
  EXPECT_NE(Cache::key_of("a", kModule), Cache::key_of("a", {"typescript", "module"}));
  EXPECT_NE(Cache::key_of("a", kModule), Cache::key_of("a", {"javascript", "detect"}));
}

TEST(Cache, DamagedOrMisplacedEntryIsAMiss) {
  const test::ScratchFolder folder;
  Cache cache(folder.path());
  cache.store("a1", sample());
  ASSERT_EQ(cache.find("a1"), sample());
  const std::string intact = read_file(folder.path() / "a/a1", kMebibyte);
  folder.write("a/a2", intact);
  EXPECT_EQ(cache.find("a2"), std::nullopt);

  Random random;
  for (int round = 0; round < 300; ++round) {
    const std::string entry = random.damage(intact, {"\0\1\x7f\x80\xff", 5});
    folder.write("a/a1", entry);
    ASSERT_EQ(cache.find("a1").has_value(), entry == intact) << round;
  }
}

TEST(Cache, StaysWithinItsCapacity) {
  const test::ScratchFolder folder;
  for (int index = 0; index < 600; index += 20) {
    Cache cache(folder.path(), kMebibyte);
    for (int next = index; next < index + 20; ++next) {
      const std::string key = Cache::key_of(std::to_string(next), kModule);
      cache.store(key, sample(10'000));
      ASSERT_TRUE(cache.find(key).has_value());
    }
    cache.store("oversized", sample(kMebibyte));
  }
  std::size_t total = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file()) total += entry.file_size();
  }
  EXPECT_LE(total, kMebibyte);
  EXPECT_GE(total, kMebibyte / 4);
}

TEST(SourceMap, LeadsToTheOriginal) {
  // Line 1 has ten characters inserted at column 5. Line 3 comes from column 2 of line 21.
  const SourceMap map("cAAI;;AAoBH");
  EXPECT_EQ(map.original({1, 3}), (Position{1, 3}));
  EXPECT_EQ(map.original({1, 9}), (Position{1, 5}));
  EXPECT_EQ(map.original({1, 17}), (Position{1, 7}));
  EXPECT_EQ(map.original({2, 9}), (Position{2, 9}));
  EXPECT_EQ(map.original({3, 4}), (Position{21, 5}));
}

TEST(SourceMap, AnyMappingsGiveAPlace) {
  Random random;
  for (int round = 0; round < 20'000; ++round) {
    const std::string mappings = random.damage("AAAA,SAAQ,CAAC;;+/////A,WAAA;EACA,2BAAA,A,MAAMA", "ADgh+/,;=");
    const Position asked{1 + static_cast<int>(random.below(6)), 1 + static_cast<int>(random.below(40))};
    const Position found = SourceMap(mappings).original(asked);
    ASSERT_TRUE(found.line >= 1 && found.column >= 1) << mappings;
  }
}

std::string random_path(Random& random) {
  std::string path;
  for (std::size_t count = random.below(4); count > 0; --count) {
    path += random.one_of({"a", "a", "/", "/", "*", ".", "..", "%2e", "%2E%2e", "%2f", "node_modules", "%"});
  }
  return path;
}

std::string random_target(Random& random, int depth) {
  const std::size_t kind = depth == 0 ? 0 : random.below(6);
  if (kind < 3) return '"' + random.one_of({"./", "./", "./*", "../", "/", ""}) + random_path(random) + '"';
  if (kind == 3) return random.one_of({"null", "1", "[]", "{}"});
  if (kind == 4) return '[' + random_target(random, depth - 1) + ',' + random_target(random, depth - 1) + ']';
  const std::string condition = random.one_of({"import", "require", "node", "default", "0", "."});
  return "{\"" + condition + "\":" + random_target(random, depth - 1) + '}';
}

TEST(PackageJson, AnExportStaysInItsPackageOrIsRefused) {
  Random random;
  int resolved = 0;
  for (int round = 0; round < 10'000; ++round) {
    std::string manifest = R"({"exports":{"./*":)" + random_target(random, 3) + R"(,"./)" + random_path(random) +
                           R"(":)" + random_target(random, 3) + "}}";
    if (round % 4 == 0) manifest = random.damage(manifest, "{}[]\",:.*/\\\xff");
    const std::string subpath = "./" + random_path(random);
    try {
      const std::string target = export_target(parse_package("/p", manifest), subpath, RequestKind::import);
      ASSERT_TRUE(is_beneath(join("/p", percent_decode(target)), "/p")) << manifest << ' ' << subpath;
      ++resolved;
    } catch (const LoadError& error) {
      ASSERT_THAT(error.code(), testing::StartsWith("ERR_"));
    }
  }
  EXPECT_GT(resolved, 1000);
}

TEST(PackageJson, DeepNestingIsRefused) {
  EXPECT_THAT([] { parse_package("/p", std::string(1'000'000, '[')); },
              testing::ThrowsMessage<LoadError>(testing::HasSubstr("the limit of 64 levels")));
}

}  // namespace
}  // namespace tickloop::modules
