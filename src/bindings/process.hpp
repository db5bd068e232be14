#pragma once

#include "engine/context.hpp"
#include "loop/ledger.hpp"
#include "tickloop/options.hpp"

namespace tickloop::bindings {

/// The native half of js/core/process/native.ts: facts about the process.
engine::Value process_binding(engine::Context& context, const Options& options, const loop::Ledger& ledger);

}  // namespace tickloop::bindings
