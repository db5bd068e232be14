#pragma once

#include "engine/context.hpp"
#include "loop/loop.hpp"

namespace tickloop::bindings {

/// The native half of js/core/loop/channel.ts.
engine::Value loop_binding(engine::Context& context, loop::Loop& loop, loop::Worker& worker);

/// The native half of js/core/loop/rejections.ts.
engine::Value rejections_binding(engine::Context& context);

}  // namespace tickloop::bindings
