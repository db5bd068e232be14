#pragma once

// The lists in the report for programs, each as a JSON array. Their names are public: docs/explain.md has them, and
// js/tickloop/diagnostics.ts hands them on.

#include <span>
#include <string>

#include "tickloop/diagnostics.hpp"

namespace tickloop::diagnostics {

/// Programs compare whole entries, so the plain form's fields are fixed. Whatever is added goes in the detailed one.
enum class Detail { plain, detailed };

std::string to_json(std::span<const PendingWork> pending, Detail detail);
std::string to_json(std::span<const WaitingFunction> waiting);

}  // namespace tickloop::diagnostics
