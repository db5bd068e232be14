#include "compression/codec.hpp"

#include <zlib.h>

#include <algorithm>

namespace tickloop::compression {
namespace {

/// For one step, of input and of output. It also keeps sizes within zlib's 32 bits.
constexpr std::size_t kMostAtOnce = std::size_t{4} << 20U;

}  // namespace

void Codec::feed(Bytes input, int flush) {
  input_ = std::move(input);
  position_ = 0;
  flush_ = flush;
}

Step Codec::step(std::size_t room) {
  const std::size_t offered = std::min(input_.size() - position_, kMostAtOnce);
  const bool is_last = position_ + offered == input_.size();

  Step done{.output = Bytes(std::min(room, kMostAtOnce))};
  Buffers left{std::span(input_).subspan(position_, offered), done.output};
  // To both libraries, zero means no flush.
  done.fault = run(left, is_last ? flush_ : 0);
  done.output.resize(done.output.size() - left.output.size());
  done.consumed = offered - left.input.size();
  done.has_more = !done.fault && (left.output.empty() || (!is_last && left.input.empty()));

  position_ += done.consumed;
  if (!done.has_more) feed({}, 0);
  return done;
}

Fault Codec::truncated() {
  return {Z_BUF_ERROR, "unexpected end of file"};
}

}  // namespace tickloop::compression
