#pragma once

// Compression with zlib and brotli, in steps of bounded size, so that neither a large input nor one that expands
// without end keeps a script from its limits.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tickloop::compression {

using Bytes = std::vector<std::byte>;

struct Fault {
  /// zlib's status, or brotli's error code.
  int number = 0;
  std::string message;
};

struct Step {
  Bytes output;
  /// How much of the input it took.
  std::size_t consumed = 0;
  /// If not, the input is used up, or else the compressed stream has ended before it.
  bool has_more = false;
  std::optional<Fault> fault;
};

/// One stream, in one direction. One thread at a time may use it.
class Codec {
 public:
  Codec() = default;
  virtual ~Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;

  /// Replaces the input. `flush` is zlib's flush value or brotli's operation, and applies at the input's end.
  void feed(Bytes input, int flush);
  /// Makes at most `room` bytes.
  Step step(std::size_t room);

  /// Begins a new stream, with the same settings.
  virtual void reset() = 0;
  /// For the input that is fed next. Only zlib's compressors have these.
  virtual void tune(int /*level*/, int /*strategy*/) {}

 protected:
  /// What is left of each.
  struct Buffers {
    std::span<const std::byte> input;
    std::span<std::byte> output;
  };

  /// Works until either buffer is used up, or the stream has ended.
  virtual std::optional<Fault> run(Buffers& buffers, int flush) = 0;

  /// The input stops in the middle of a stream.
  static Fault truncated();

 private:
  Bytes input_;
  std::size_t position_ = 0;
  int flush_ = 0;
};

enum class Wrapping { none, zlib, gzip, zlib_or_gzip };

struct ZlibSettings {
  bool compresses = false;
  Wrapping wrapping = Wrapping::none;
  int window_bits = 0;
  int level = 0;
  int memory_level = 0;
  int strategy = 0;
  /// Whether one gzip member may follow another.
  bool joins_members = true;
  Bytes dictionary;
};

/// These give null if the library refuses the settings.
std::shared_ptr<Codec> make_zlib_codec(ZlibSettings settings);
/// `parameters` has a place for each of brotli's, by its number.
std::shared_ptr<Codec> make_brotli_codec(bool compresses, std::vector<std::optional<std::uint32_t>> parameters);

}  // namespace tickloop::compression
