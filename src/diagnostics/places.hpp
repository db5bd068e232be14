#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "tickloop/diagnostics.hpp"

namespace tickloop::diagnostics {

/// What a stack says about who made a call. The fields are those of PendingWork.
struct Place {
  std::shared_ptr<const Site> site;
  bool is_origin = false;
  std::string package;
  std::shared_ptr<const Site> package_site;
  CallSites callers;
  bool exempt = false;

  /// The user's line, or failing that the package's.
  [[nodiscard]] const std::shared_ptr<const Site>& best_site() const { return site ? site : package_site; }
  /// best_site() and its callers.
  [[nodiscard]] CallSites stack() const;
  auto operator<=>(const Place&) const = default;
};

enum class PlaceId : std::uint32_t { unknown };

/// Keeps each distinct place once, so memory follows the size of the program and not the length of the run.
class Places {
 public:
  std::shared_ptr<const Site> share(Site site);
  PlaceId add(const Place& place);
  /// `id` itself if it has a line of the user's. Otherwise the same place with the line of `origin`, marked as such.
  PlaceId with_origin(PlaceId id, PlaceId origin);

  const Place& operator[](PlaceId id) const;

 private:
  std::map<std::tuple<std::string, int, int, std::string>, std::shared_ptr<const Site>> sites_;
  std::map<Place, PlaceId> ids_;
  std::vector<const Place*> by_id_;
};

}  // namespace tickloop::diagnostics
