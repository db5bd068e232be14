#include "engine/sampling.hpp"

#include "engine/context.hpp"
#include "engine/private_api.hpp"
#include "engine/string.hpp"
#include "engine/support.hpp"
#include "engine/watchdog.hpp"

namespace tickloop::engine {

void start_sampling(Context& context) {
  if (!jsc::enable_sampling(context.group())) refuse("it was built without its sampling profiler");
}

void stop_sampling(Context& context) {
  jsc::disable_sampling(context.group());
}

std::string take_samples(Context& context) {
  // Naming the samples polls the watchdog, with the profiler's lock held.
  const Unwatched unwatched(context);
  return String(jsc::take_samples(context.group())).to_utf8();
}

}  // namespace tickloop::engine
