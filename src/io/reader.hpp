#pragma once

#include <cstddef>
#include <vector>

#include "io/handles.hpp"

namespace tickloop::io {

/// A handle that gives script bytes, in order, for as long as it asks for them.
class Reader : public Handle {
 public:
  static constexpr Notice<std::vector<std::byte>> kData{"data"};
  /// Nothing more can be read. It brings 0 or libuv's error.
  static constexpr Notice<int> kEnd{"end"};

  using Handle::Handle;

  virtual int set_reading(bool reading) = 0;
};

}  // namespace tickloop::io
