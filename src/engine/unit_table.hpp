#pragma once

// What tools/embed.mjs generates. It is compiled after every change to js/, so this includes little.

#include <span>
#include <string_view>

namespace tickloop::engine {

/// One file of js/, compiled and embedded at build time. tools/unit.mjs describes the form.
struct Unit {
  std::string_view id;  ///< The path beneath js/, without ".ts".
  std::string_view code;
};

/// Every unit, in order of id.
std::span<const Unit> units();

/// A hash of all units, which changes whenever js/ or a bundled package does.
std::string_view units_digest();

}  // namespace tickloop::engine
