#pragma once

namespace tickloop::engine {

class Context;

/// Checks, on a few known values, each layout in the engine's memory that tickloop relies on. No linker can see those
/// change. Call it on a new context, outside any Scope. It does nothing once it has passed in this process; if it
/// fails, it closes the context and throws what refuse() does.
void prove_layouts(Context& context);

/// Refuses the engine unless the layout of `subject`, such as "strings", holds.
void require_layout(bool holds, const char* subject);

}  // namespace tickloop::engine
