// The engine forgets the time zone each time that script is entered from outside, and exports no other way to make it.
// So this repeats the set-up of the entry that is under way.

#include "engine/time_zone.hpp"

#include <dlfcn.h>

#include "engine/context.hpp"
#include "engine/private_api.hpp"

namespace tickloop::engine {

void reread_time_zone(Context& context) {
  // From version 2.54 on, an entry looks again only after WTF::timeZoneDidChange().
  if (void* const announce = dlsym(RTLD_DEFAULT, "_ZN3WTF17timeZoneDidChangeEv")) reinterpret_cast<void (*)()>(announce)();
  jsc::EntryScope entry{context.group(), context.raw()};
  jsc::set_up_entry(&entry);
}

}  // namespace tickloop::engine
