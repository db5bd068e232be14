// The engine forgets the time zone each time that script is entered from outside, and exports no other way to make it.
// So this repeats the set-up of the entry that is under way, which it finds where an idle engine records one.

#include "engine/time_zone.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <span>

#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/proofs.hpp"

namespace tickloop::engine {
namespace {

/// The record is about 16,000 words into the engine's state, and the search stops there.
constexpr std::size_t kMostWords = 32'768;

std::span<jsc::EntryScope* const> words_of(const Context& context) {
  return {reinterpret_cast<jsc::EntryScope* const*>(context.group()), kMostWords};
}

std::size_t find_entry_word() {
  Context idle;
  const Context::Scope scope(idle);
  jsc::EntryScope entry{idle.group(), idle.raw()};
  jsc::set_up_entry(&entry);
  const auto words = words_of(idle);
  const auto found = std::ranges::find(words, &entry);
  jsc::tear_down_entry(&entry);
  require_layout(found != words.end(), "its entries");
  return static_cast<std::size_t>(found - words.begin());
}

}  // namespace

void reread_time_zone(Context& context) {
  // From version 2.54 on, an entry looks again only after WTF::timeZoneDidChange().
  if (void* const announce = dlsym(RTLD_DEFAULT, "_ZN3WTF17timeZoneDidChangeEv"))
    reinterpret_cast<void (*)()>(announce)();
  static const std::size_t entry_word = find_entry_word();
  jsc::set_up_entry(words_of(context)[entry_word]);
}

}  // namespace tickloop::engine
