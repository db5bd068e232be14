#include "diagnostics/places.hpp"

#include <utility>

namespace tickloop::diagnostics {

CallSites Place::stack() const {
  if (!best_site()) return {};
  CallSites sites = {best_site()};
  sites.insert(sites.end(), callers.begin(), callers.end());
  return sites;
}

std::shared_ptr<const Site> Places::share(Site site) {
  // The text is part of the key because a host may run different sources under one name.
  std::shared_ptr<const Site>& shared = sites_[{site.file, site.line, site.column, site.source}];
  if (!shared) shared = std::make_shared<const Site>(std::move(site));
  return shared;
}

PlaceId Places::add(const Place& place) {
  if (!place.best_site()) return PlaceId::unknown;
  const auto [found, is_new] = ids_.try_emplace(place, static_cast<PlaceId>(by_id_.size() + 1));
  if (is_new) by_id_.push_back(&found->first);
  return found->second;
}

PlaceId Places::with_origin(PlaceId id, PlaceId origin) {
  Place place = (*this)[id];
  const Place& began = (*this)[origin];
  if (place.site || !began.site) return id;
  place.site = began.site;
  place.callers = began.callers;
  place.exempt = began.exempt;
  place.is_origin = true;
  return add(place);
}

const Place& Places::operator[](PlaceId id) const {
  static const Place nowhere;
  return id == PlaceId::unknown ? nowhere : *by_id_.at(static_cast<std::size_t>(id) - 1);
}

}  // namespace tickloop::diagnostics
