#pragma once

// The parts of the report that list things. Each adds nothing to the page if it has nothing to list.

#include <span>

#include "diagnostics/page.hpp"

namespace tickloop::diagnostics {

/// What holds the loop, or did until the script exited.
void add_holding_work(Page& page, std::span<const PendingWork> pending, bool has_exited);
/// What is unref'd, and the signals.
void add_other_work(Page& page, std::span<const PendingWork> pending);
/// `advice` is the part's last line.
void add_waiting_functions(Page& page, std::span<const WaitingFunction> waiting, std::string_view advice);

}  // namespace tickloop::diagnostics
