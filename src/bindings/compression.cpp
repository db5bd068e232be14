// zlib and brotli. js/web/compression/engine.ts drives them.

#include <zlib.h>

#include "bindings/services.hpp"
#include "boundary/class.hpp"
#include "boundary/request.hpp"
#include "compression/codec.hpp"

namespace tickloop::bindings {
namespace {

constexpr loop::Kind kZlibJob{"ZlibJob", PendingWork::Kind::request, loop::Pace::still};

struct ZlibOptions : compression::ZlibSettings {
  static constexpr auto kScriptName = "ZlibSettings";
  static void fields(auto field) {
    field("compresses", &ZlibSettings::compresses);
    field("wrapping", &ZlibSettings::wrapping);
    field("windowBits", &ZlibSettings::window_bits);
    field("level", &ZlibSettings::level);
    field("memLevel", &ZlibSettings::memory_level);
    field("strategy", &ZlibSettings::strategy);
    field("joinsMembers", &ZlibSettings::joins_members);
    field("dictionary", &ZlibSettings::dictionary);
  }
};

/// The output, how much input it took, whether there is more to do, and a fault's number and message.
using CodecStep = std::tuple<compression::Bytes, std::size_t, bool, std::optional<std::tuple<int, std::string>>>;

CodecStep step_codec(compression::Codec& codec, std::size_t room) {
  compression::Step step = codec.step(room);
  CodecStep result{std::move(step.output), step.consumed, step.has_more, std::nullopt};
  if (step.fault) std::get<3>(result).emplace(step.fault->number, step.fault->message);
  return result;
}

/// The collector cannot see a codec's hundreds of kilobytes, so script lets go of one as soon as it is done with it.
/// A step that is under way has a share of its own.
struct CodecHandle {
  static constexpr auto kClassName = "Codec";

  /// Null for null.
  static std::optional<std::shared_ptr<CodecHandle>> of(std::shared_ptr<compression::Codec> codec) {
    return codec ? std::make_shared<CodecHandle>(CodecHandle{std::move(codec)}) : nullptr;
  }

  [[nodiscard]] compression::Codec& open() const {
    if (!codec) throw std::logic_error("The codec is closed");
    return *codec;
  }

  std::shared_ptr<compression::Codec> codec;
};

}  // namespace

void define_compression(Binding& binding, const Services& services) {
  using compression::Bytes;
  boundary::Class<CodecHandle>(binding)
      .method("feed", [](CodecHandle& self, Bytes input, int flush) { self.open().feed(std::move(input), flush); })
      .method("step", [](CodecHandle& self, std::size_t room) { return step_codec(self.open(), room); })
      .method("startStep",
              [&](CodecHandle& self, std::size_t room, std::string label) {
                return services.requests.start(
                    kZlibJob, std::move(label),
                    [kept = self.codec, &codec = self.open(), room] { return step_codec(codec, room); });
              })
      .method("tune", [](CodecHandle& self, int level, int strategy) { self.open().tune(level, strategy); })
      .method("reset", [](CodecHandle& self) { self.open().reset(); })
      .method("close", [](CodecHandle& self) { self.codec.reset(); });

  binding.def("openZlib",
              [](ZlibOptions options) { return CodecHandle::of(compression::make_zlib_codec(std::move(options))); });
  binding.def("openBrotli", [](bool compresses, std::vector<std::optional<std::uint32_t>> parameters) {
    return CodecHandle::of(compression::make_brotli_codec(compresses, std::move(parameters)));
  });
  binding.def("crc32", [](std::span<const std::byte> bytes, std::uint32_t before) {
    // Given no address, zlib would start afresh.
    if (bytes.empty()) return before;
    return static_cast<std::uint32_t>(crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
  });
  binding.constant("ZLIB_VERNUM", ZLIB_VERNUM);
}

}  // namespace tickloop::bindings
