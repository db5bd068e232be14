#include "io/wire.hpp"

#include <algorithm>

namespace tickloop::io {

void Wire::send(std::span<const std::byte> bytes, const loop::Policy& policy) {
  if (bytes.empty()) return;
  parcels_.push_back({.bytes = {bytes.begin(), bytes.end()}, .number = sent_++, .sent_in = policy.moment()});
  unread_ += bytes.size();
}

void Wire::cut_down_to(std::size_t size) {
  while (unread_ > size) {
    loop::Parcel& last = parcels_.back();
    const std::size_t cut = std::min(unread_ - size, last.bytes.size() - last.taken);
    last.bytes.resize(last.bytes.size() - cut);
    unread_ -= cut;
    if (last.taken == last.bytes.size()) parcels_.pop_back();
  }
}

std::vector<std::byte> Wire::read(loop::Policy& policy, std::uint64_t reader, std::size_t most) {
  std::vector<std::byte> chunk;
  while (!parcels_.empty() && chunk.size() < most) {
    loop::Parcel& parcel = parcels_.front();
    const std::size_t size = policy.admit_bytes(reader, parcel, most - chunk.size(), !chunk.empty());
    if (size == 0) break;
    const std::span<const std::byte> piece = std::span(parcel.bytes).subspan(parcel.taken, size);
    chunk.insert(chunk.end(), piece.begin(), piece.end());
    parcel.taken += size;
    if (parcel.taken == parcel.bytes.size()) parcels_.pop_front();
  }
  unread_ -= chunk.size();
  return chunk;
}

}  // namespace tickloop::io
