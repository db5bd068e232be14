#pragma once

// Script objects that own a C++ object.

#include <memory>
#include <mutex>
#include <unordered_set>
#include <vector>

#include "engine/value.hpp"

struct OpaqueJSClass;

namespace tickloop::engine {

/// The collector may finalize an object on any thread, and in the middle of an engine call, where no destructor of
/// ours is safe to run. So the C++ object waits here until the context's thread comes for it.
class Instances {
 public:
  /// A new script object that shares ownership of `object` until it is collected. `type` is any address that stands for
  /// the C++ type.
  Value wrap(Value prototype, const void* type, std::shared_ptr<void> object);
  /// Null unless wrap() made the value, for that type.
  static const std::shared_ptr<void>* unwrap(Value value, const void* type);

  /// Lets go of the C++ objects whose script objects have been collected.
  void release_collected();
  /// Counts every script object as collected, for a context that closes while its heap stays.
  void disown_all();

 private:
  struct Instance;
  struct Collected {
    std::mutex mutex;
    std::vector<std::shared_ptr<void>> objects;
    std::unordered_set<Instance*> uncollected;
  };

  static OpaqueJSClass* script_class();

  std::shared_ptr<Collected> collected_;
};

}  // namespace tickloop::engine
