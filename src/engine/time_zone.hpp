#pragma once

namespace tickloop::engine {

class Context;

/// Has a context whose script is running take up the process's time zone, as it would by itself at its next entry.
void reread_time_zone(Context& context);

}  // namespace tickloop::engine
