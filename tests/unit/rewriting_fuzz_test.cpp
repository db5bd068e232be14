// Seeded odd and malformed sources through the translator. For a longer run, set TICKLOOP_SEEDS.

#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <random>

#include "modules/compiler.hpp"
#include "modules/outline.hpp"

namespace tickloop::modules {
namespace {

/// In a form, each capital letter stands for any form of that letter, and `~` for space.
// clang-format off
const std::map<char, std::vector<std::string_view>> kSourceForms = {
  {'~', {" ", " ", " ", "\n", "/*/*/", " //`\n"}},
  {'N', {"a", "a", "a", "of", "get", "é", "x", "y"}},
  {'P', {"N", "N", "[P]", "[x,~...N]", "{N}", "{N:~P}", "{[E]: P}", "{N~= E}", "{...N}", "[P = E]"}},
  {'E', {"N", "N", "N~.N", "N~(E)", "N~(E,~...E)", "N?.N", "N?.(E)", "(N)~(E)", "N~[E]", "N~`a${E}😀`", "new~N~(E)",
         "new N`t`", "(E,~E)", "[E,~E]", "({N})", "({N:~E, N~: E})", "({N(P)~{S}})", "({get N(){S}, *N(){S}})",
         "({...E, [E]: E})", "({with(P){S}, if: E, catch(N){S}})", "((P)~=> E)", "(N => E)", "((P, P = E) => {S})",
         "(function~N(P){S})", "(function*(){yield E;S})", "(class~N extends~N~{C})", "(class{C C})", "E~?~E~:~E",
         "E~/~E", "E~*~E", "E ==~E", "E~in~E", "typeof~E", "(N~=~E)", "([N, {x: N}] = E)", "++~N.x", "x--~>~E",
         "/[/{]a/g", "'a\\'}'", "1.", "x?.5:N", "E.then(E, E)", "(async () => {await E;S})", "(async N => E)",
         "import(E)", "import.meta", "arguments", "eval(E)"}},
  {'C', {"N;", "N\n", "N = E;", "static~N~(P){S}", "in\nN = E;", "[E] = E;", "static{S}", "async~N(){S}", "#a(){S}"}},
  {'S', {"E;", "E\n", "E\n", "S~S", "S~S", "{S}", "{let~P = E;S}", "var x,~N\n", "var~P = E\n", "{function N(P){S}}",
         "{class N{C}S}", "if~(E)~E;", "if (E) {S} else~E\n", "if (E)~/a(/.N\n", "do~E;while(E)~E;", "x++\n",
         "for (const~P~of~E)~E;", "for (let x, N;E;E){S}", "for (N~in~E){S}", "N~:~for(;;){break N\nS}",
         "switch (E){case~E,~N~:~S default:S}", "try{S}catch~(P){S}", "try{S}catch{S}finally{S}", "throw E;",
         "throw new N;", "N(E).then(E, E)\n",
         "{using x = E;S}", "(() => {S return~E})();", "(() => {S})();",
         "(async () => {for await (const x of E)~/a/;S})();", "(async function*(){const x = E;S await x;yield~E})();"}},
};
// clang-format on

class SourceMaker {
 public:
  explicit SourceMaker(unsigned seed) : random_(seed) {}

  std::string make() { return "import a, { of, 'b' as get } from 'a';\n" + expand("(() => {S})();S", 0) + kLateImport; }

  /// Cuts the text short, or changes a few bytes of ASCII.
  std::string damage(std::string text) {
    constexpr std::string_view kSigns = "(){}[]`'\"/\\*<>:;,.=?@#$\n 0a";
    std::size_t place = pick(text.size());
    while (static_cast<unsigned char>(text[place]) > '~')
      ++place;
    if (pick(8) == 0) return text.substr(0, place);
    return text.replace(place, pick(2), pick(3), kSigns[pick(kSigns.size())]);
  }

 private:
  static constexpr const char* kLateImport = "\nimport * as é from 'b';";
  static constexpr int kDeepest = 4;

  std::size_t pick(std::size_t count) { return random_() % count; }

  // NOLINTNEXTLINE(misc-no-recursion): past kDeepest, only each letter's first form is used, which soon ends.
  std::string expand(std::string_view form, int depth) {
    std::string text;
    for (const char letter : form) {
      const auto forms = kSourceForms.find(letter);
      if (forms == kSourceForms.end()) {
        text += letter;
      } else {
        const bool is_free = depth < kDeepest || letter == '~' || letter == 'N';
        text += expand(forms->second[is_free ? pick(forms->second.size()) : 0], depth + 1);
      }
    }
    return text;
  }

  std::mt19937 random_;
};

unsigned sources_to_try(unsigned usual) {
  const char* seeds = std::getenv("TICKLOOP_SEEDS");
  return usual * (seeds == nullptr ? 1 : static_cast<unsigned>(std::stoul(seeds)));
}

/// The parser adds a semicolon before every call that starts a statement, and the outline only where one may be absent.
/// So this leaves out those that follow a semicolon, an opening brace or a colon.
std::string without_spare_semicolons(std::string body) {
  constexpr std::string_view kAddition = " /*\x01*/;/*\x02*/";
  for (std::size_t found = body.find(kAddition); found != std::string::npos; found = body.find(kAddition, found + 1)) {
    std::string_view before = std::string_view(body).substr(0, found);
    for (std::size_t size = 0; std::exchange(size, before.size()) != before.size();) {
      for (const std::string_view space : kSourceForms.at('~')) {
        if (before.ends_with(space)) before.remove_suffix(space.size());
      }
      if (before.ends_with("/*\x02*/")) before = before.substr(0, before.rfind(" /*\x01*/"));
    }
    if (before.ends_with(';') || before.ends_with('{') || before.ends_with(':')) body.erase(found--, kAddition.size());
  }
  return body;
}

class RewritingFuzz : public testing::Test {
 protected:
  /// The code, or else the fault.
  std::pair<std::string, std::string> translate(const std::string& source, const Dialect& dialect) {
    try {
      const Translation translation = *translator_.translate("", source, dialect, never_);
      return {translation.prologue + translation.interface + without_spare_semicolons(translation.body), ""};
    } catch (const SourceError& error) {
      return {"", describe(error)};
    }
  }

  /// As a runtime does it. Gives the fault, if there is one.
  std::string compile(const std::string& source) {
    const engine::Context::Scope scope(context_);
    try {
      compiler_.compile(context_, compiler_.keep(std::to_string(++count_), source, {"javascript", "module"}), never_);
      return "";
    } catch (const SourceError& error) {
      return describe(error);
    }
  }

  /// Gives whether the source is valid.
  bool check(const std::string& source) {
    const auto [code, fault] = translate(source, {.language = "javascript", .goal = "module", .may_skim = false});
    // As Node does, the engine lets a call be assigned to until that runs.
    if (fault.find("Assigning to rvalue") == std::string::npos) {
      EXPECT_EQ(compile(source), fault) << source;
    }
    if (!fault.empty()) return false;
    EXPECT_EQ(translate(source, {"javascript", "module"}).first, code) << source;
    return true;
  }

 private:
  static std::string describe(const SourceError& error) {
    EXPECT_NE(error.code(), "ERR_TRANSLATION_FAILED") << error.what();
    return std::to_string(error.position.line) + ":" + std::to_string(error.position.column) + " " + error.what();
  }

  std::function<bool()> never_ = [] { return false; };
  engine::Context context_;
  Translator translator_;
  Compiler compiler_{std::nullopt};
  int count_ = 0;
};

TEST_F(RewritingFuzz, SkimmingChangesNothingAndTheEngineTakesTheResult) {
  const unsigned count = sources_to_try(200);
  unsigned skimmed = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    const std::string source = SourceMaker(seed).make();
    if (check(source) && !outline_of(source).uses.empty()) ++skimmed;
  }
  EXPECT_GT(skimmed, count / 4);
}

TEST_F(RewritingFuzz, AMalformedSourceGetsTheParsersFault) {
  const unsigned count = sources_to_try(100);
  unsigned valid = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    SourceMaker maker(seed);
    if (check(maker.damage(maker.make()))) ++valid;
  }
  EXPECT_LT(valid, count / 2);
}

TEST_F(RewritingFuzz, NoSourceBreaksTheCompilersOfTypesAndJsx) {
  for (unsigned seed = 0; seed < sources_to_try(20); ++seed) {
    SourceMaker maker(seed);
    const std::string typed = "namespace n { export enum e { a } } const t = <T,>(v?: T) => <a b={v!}>c {v}<></></a>;";
    translate(maker.damage(typed) + maker.make(), {"typescript", "detect", JsxSettings()});
  }
}

}  // namespace
}  // namespace tickloop::modules
