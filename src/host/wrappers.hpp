#pragma once

// Which script object stands for which of the host's objects, arrays and closures.
//
// A wrapper is an ordinary object, so that the engine's caches work on it. The collector never moves one, so its
// address finds its record; a weak Root tells whether that address is still the wrapper's. No finalizer runs: records
// are swept on the runtime's thread after a collection.
//
// While the host has an object too, its wrapper is kept, with whatever script has put on it. A shared_ptr does not say
// when the host lets go, so each sweep looks again.

#include <chrono>
#include <functional>
#include <unordered_map>
#include <vector>

#include "engine/context.hpp"
#include "host/reference.hpp"

namespace tickloop::host {

/// An object's address as one of its classes.
struct ObjectKey {
  const detail::Form* type;
  const void* address;

  bool operator==(const ObjectKey&) const = default;
};

struct Wrapped {
  Reference reference;
  engine::Root wrapper;
  engine::Root kept;
  std::vector<ObjectKey> keys;
  /// It lies inside another object, whose lifetime it follows.
  bool is_member = false;
  bool is_disposed = false;
};

/// A pointer to a record is good until the host's code next runs.
class Wrappers final : engine::CollectionObserver {
 public:
  explicit Wrappers(engine::Context& context) : context_(context) {}
  ~Wrappers() { clear(); }
  Wrappers(const Wrappers&) = delete;
  Wrappers& operator=(const Wrappers&) = delete;

  /// Null unless the value is a wrapper.
  [[nodiscard]] Wrapped* find(engine::Value value);
  /// Null unless that object is alive and has had a wrapper, which may have been collected since the last sweep.
  [[nodiscard]] Wrapped* find(ObjectKey key);

  /// `size` is about how much memory goes with the wrapper.
  Wrapped& add(engine::Value wrapper, Reference reference, std::size_t size);
  /// Makes these, and no others, the keys that find it.
  void index(Wrapped& record, std::vector<ObjectKey> keys);
  /// The one wrapper of an array or a closure.
  engine::Value wrap_once(const Foreign& content, const std::function<engine::Value()>& make);

  /// Keeps the wrapper or lets it go. `passing` is how many of the object's owners are only handing it over.
  static void review(Wrapped& record, long passing = 0);
  /// Lets go of everything, for good.
  void clear();

 private:
  struct KeyHash {
    std::size_t operator()(const ObjectKey& key) const noexcept {
      return std::hash<const void*>()(key.address) ^ std::hash<const void*>()(key.type);
    }
  };
  using Records = std::unordered_map<const OpaqueJSValue*, Wrapped>;

  void before_forced_collection() override;
  void after_collection() override;
  void review_all();
  Records::iterator retire(Records::iterator record);

  engine::Context& context_;
  Records records_;
  std::unordered_map<ObjectKey, Wrapped*, KeyHash> by_object_;
  /// Their destructors are the host's code, which must wait for a moment when anything may run.
  std::vector<std::shared_ptr<const void>> released_;
  std::size_t uncounted_bytes_ = 0;
  std::size_t size_for_next_review_ = 0;
  std::chrono::steady_clock::time_point next_sweep_;
};

}  // namespace tickloop::host
