#include <brotli/decode.h>
#include <brotli/encode.h>

#include <new>
#include <utility>

#include "compression/codec.hpp"

namespace tickloop::compression {
namespace {

class BrotliCodec : public Codec {
 public:
  using Parameters = std::vector<std::optional<std::uint32_t>>;

  explicit BrotliCodec(Parameters parameters) : parameters_(std::move(parameters)) {}

  /// Makes a new state, which is brotli's only way to reset. False if it refuses a parameter.
  bool open() {
    renew();
    for (std::size_t number = 0; number < parameters_.size(); ++number) {
      const std::optional<std::uint32_t> value = parameters_[number];
      if (value && !set(static_cast<int>(number), *value)) return false;
    }
    return true;
  }

  void reset() override { open(); }

 protected:
  /// The buffers, as brotli moves through them.
  struct Cursor {
    explicit Cursor(const Buffers& buffers)
        : input(reinterpret_cast<const std::uint8_t*>(buffers.input.data())),
          input_left(buffers.input.size()),
          output(reinterpret_cast<std::uint8_t*>(buffers.output.data())),
          output_left(buffers.output.size()) {}

    void shorten(Buffers& buffers) const {
      buffers = {buffers.input.last(input_left), buffers.output.last(output_left)};
    }

    const std::uint8_t* input;
    std::size_t input_left;
    std::uint8_t* output;
    std::size_t output_left;
  };

 private:
  virtual void renew() = 0;
  virtual bool set(int parameter, std::uint32_t value) = 0;

  Parameters parameters_;
};

class BrotliEncoder final : public BrotliCodec {
 public:
  using BrotliCodec::BrotliCodec;

 private:
  void renew() override {
    state_.reset(BrotliEncoderCreateInstance(nullptr, nullptr, nullptr));
    if (!state_) throw std::bad_alloc();
  }

  bool set(int parameter, std::uint32_t value) override {
    return BrotliEncoderSetParameter(state_.get(), static_cast<BrotliEncoderParameter>(parameter), value) != 0;
  }

  std::optional<Fault> run(Buffers& buffers, int flush) override {
    Cursor at(buffers);
    const int succeeded = BrotliEncoderCompressStream(state_.get(), static_cast<BrotliEncoderOperation>(flush),
                                                      &at.input_left, &at.input, &at.output_left, &at.output, nullptr);
    at.shorten(buffers);
    return succeeded != 0 ? std::nullopt : std::optional(Fault{-1, "Compression failed"});
  }

  std::unique_ptr<BrotliEncoderState, void (*)(BrotliEncoderState*)> state_{nullptr, BrotliEncoderDestroyInstance};
};

class BrotliDecoder final : public BrotliCodec {
 public:
  using BrotliCodec::BrotliCodec;

 private:
  void renew() override {
    state_.reset(BrotliDecoderCreateInstance(nullptr, nullptr, nullptr));
    if (!state_) throw std::bad_alloc();
  }

  bool set(int parameter, std::uint32_t value) override {
    return parameter <= BROTLI_DECODER_PARAM_LARGE_WINDOW &&
           BrotliDecoderSetParameter(state_.get(), static_cast<BrotliDecoderParameter>(parameter), value) != 0;
  }

  std::optional<Fault> run(Buffers& buffers, int flush) override {
    Cursor at(buffers);
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state_.get(), &at.input_left, &at.input, &at.output_left, &at.output, nullptr);
    at.shorten(buffers);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
      return Fault{BrotliDecoderGetErrorCode(state_.get()), "Decompression failed"};
    }
    const bool is_starved = result == BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT && !buffers.output.empty();
    return is_starved && flush == BROTLI_OPERATION_FINISH ? std::optional(truncated()) : std::nullopt;
  }

  std::unique_ptr<BrotliDecoderState, void (*)(BrotliDecoderState*)> state_{nullptr, BrotliDecoderDestroyInstance};
};

}  // namespace

std::shared_ptr<Codec> make_brotli_codec(bool compresses, std::vector<std::optional<std::uint32_t>> parameters) {
  std::shared_ptr<BrotliCodec> codec;
  if (compresses) {
    codec = std::make_shared<BrotliEncoder>(std::move(parameters));
  } else {
    codec = std::make_shared<BrotliDecoder>(std::move(parameters));
  }
  return codec->open() ? codec : nullptr;
}

}  // namespace tickloop::compression
