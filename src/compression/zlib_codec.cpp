#include <zlib.h>

#include <utility>

#include "compression/codec.hpp"

namespace tickloop::compression {
namespace {

/// No zlib header begins with this.
constexpr std::byte kFirstGzipByte{0x1f};

class ZlibCodec : public Codec {
 protected:
  explicit ZlibCodec(ZlibSettings settings) : settings_(std::move(settings)) {}

  /// zlib takes the wrapping as part of this number.
  [[nodiscard]] int window_code() const {
    if (settings_.wrapping == Wrapping::none) return -settings_.window_bits;
    if (settings_.wrapping == Wrapping::zlib) return settings_.window_bits;
    return settings_.window_bits + (settings_.wrapping == Wrapping::gzip ? 16 : 32);
  }

  /// Calls deflate() or inflate(), and shortens the buffers by what it used.
  int advance(int (*work)(z_stream*, int), Buffers& buffers, int flush) {
    aim_at(buffers);
    const int status = work(&stream_, flush);
    buffers = {buffers.input.last(stream_.avail_in), buffers.output.last(stream_.avail_out)};
    return status;
  }

  void aim_at(const Buffers& buffers) {
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<std::byte*>(buffers.input.data()));
    stream_.avail_in = static_cast<uInt>(buffers.input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(buffers.output.data());
    stream_.avail_out = static_cast<uInt>(buffers.output.size());
  }

  int load_dictionary(int (*load)(z_stream*, const Bytef*, uInt)) {
    const Bytes& words = settings_.dictionary;
    return words.empty()
               ? Z_OK
               : load(&stream_, reinterpret_cast<const Bytef*>(words.data()), static_cast<uInt>(words.size()));
  }

  [[nodiscard]] std::optional<Fault> fault_of(int status, int flush) const {
    if (status == Z_STREAM_END) return std::nullopt;
    if (status != Z_OK && status != Z_BUF_ERROR)
      return Fault{status, stream_.msg != nullptr ? stream_.msg : "zlib error"};
    return flush == Z_FINISH && stream_.avail_out > 0 ? std::optional(truncated()) : std::nullopt;
  }

  ZlibSettings settings_;
  z_stream stream_{};
};

class Deflater final : public ZlibCodec {
 public:
  explicit Deflater(ZlibSettings settings) : ZlibCodec(std::move(settings)) {}
  ~Deflater() override { deflateEnd(&stream_); }

  bool open() {
    const int status =
        deflateInit2(&stream_, settings_.level, Z_DEFLATED, window_code(), settings_.memory_level, settings_.strategy);
    if (status == Z_OK) begin();
    return status == Z_OK;
  }

  void reset() override {
    deflateReset(&stream_);
    begin();
  }

  void tune(int level, int strategy) override {
    settings_.level = level;
    settings_.strategy = strategy;
    needs_tuning_ = true;
  }

 private:
  void begin() {
    // The gzip format cannot name a dictionary.
    if (settings_.wrapping != Wrapping::gzip) load_dictionary(deflateSetDictionary);
  }

  std::optional<Fault> run(Buffers& buffers, int flush) override {
    if (needs_tuning_) {
      // It first writes out what it holds, so it needs room, and maybe another step.
      aim_at({{}, buffers.output});
      needs_tuning_ = deflateParams(&stream_, settings_.level, settings_.strategy) == Z_BUF_ERROR;
      buffers.output = buffers.output.last(stream_.avail_out);
      if (buffers.output.empty()) return std::nullopt;
    }
    return fault_of(advance(deflate, buffers, flush), flush);
  }

  bool needs_tuning_ = false;
};

class Inflater final : public ZlibCodec {
 public:
  explicit Inflater(ZlibSettings settings) : ZlibCodec(std::move(settings)) {}
  ~Inflater() override { inflateEnd(&stream_); }

  bool open() {
    if (inflateInit2(&stream_, window_code()) != Z_OK) return false;
    reset();
    return true;
  }

  void reset() override {
    inflateReset(&stream_);
    is_gzip_.reset();
    // A raw stream has no header in which to ask for it.
    if (settings_.wrapping == Wrapping::none) load_dictionary(inflateSetDictionary);
  }

 private:
  std::optional<Fault> run(Buffers& buffers, int flush) override {
    if (!is_gzip_ && !buffers.input.empty()) {
      is_gzip_ = settings_.wrapping != Wrapping::none && buffers.input.front() == kFirstGzipByte;
    }
    int status = advance(inflate, buffers, flush);
    if (status == Z_NEED_DICT) {
      if (settings_.dictionary.empty()) return Fault{status, "Missing dictionary"};
      if (load_dictionary(inflateSetDictionary) != Z_OK) return Fault{status, "Bad dictionary"};
      status = advance(inflate, buffers, flush);
    }
    while (status == Z_STREAM_END && has_another_member(buffers.input)) {
      inflateReset(&stream_);
      status = advance(inflate, buffers, flush);
    }
    return fault_of(status, flush);
  }

  /// Zeros are padding, as on a tape.
  [[nodiscard]] bool has_another_member(std::span<const std::byte> rest) const {
    return settings_.joins_members && is_gzip_ == true && !rest.empty() && rest.front() != std::byte{0};
  }

  /// Unknown until the first byte comes.
  std::optional<bool> is_gzip_;
};

template <class Direction>
std::shared_ptr<Codec> open_zlib(ZlibSettings settings) {
  auto codec = std::make_shared<Direction>(std::move(settings));
  return codec->open() ? codec : nullptr;
}

}  // namespace

std::shared_ptr<Codec> make_zlib_codec(ZlibSettings settings) {
  return settings.compresses ? open_zlib<Deflater>(std::move(settings)) : open_zlib<Inflater>(std::move(settings));
}

}  // namespace tickloop::compression
