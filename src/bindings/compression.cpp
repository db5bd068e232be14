// zlib and brotli. js/web/compression/engine.ts drives them.

#include <zlib.h>

#include "bindings/services.hpp"
#include "boundary/class.hpp"
#include "boundary/request.hpp"
#include "compression/codec.hpp"
#include "engine/heap.hpp"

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

/// Tells the collector of the memory that open codecs hold, so that streams which a script drops do not pile up.
/// Codecs that are closed as fast as they are opened bring no collection nearer.
class CodecMemory : public std::enable_shared_from_this<CodecMemory> {
 public:
  /// The memory counts for as long as the result is kept.
  std::shared_ptr<void> count(engine::Context& context, std::size_t bytes) {
    open_ += bytes;
    if (open_ > reported_) {
      engine::report_native_memory(context, open_ - reported_);
      reported_ = open_;
    }
    return {nullptr, [self = shared_from_this(), bytes](void* /*nothing*/) {
              self->open_ -= bytes;
              self->reported_ = std::min(self->reported_, self->open_ + kUnreportedBytes);
            }};
  }

 private:
  static constexpr std::size_t kUnreportedBytes = std::size_t{8} << 20U;

  std::size_t open_ = 0;
  std::size_t reported_ = 0;
};

// Roughly what a codec holds once it has begun, with the usual settings.
constexpr std::size_t kZlibCodecBytes = std::size_t{256} << 10U;
constexpr std::size_t kBrotliCodecBytes = std::size_t{1} << 20U;

/// Script closes it as soon as it is done with it. A step that is under way has a share of the codec.
struct CodecHandle {
  static constexpr auto kClassName = "Codec";

  [[nodiscard]] compression::Codec& open() const {
    if (!codec) throw std::logic_error("The codec is closed");
    return *codec;
  }

  std::shared_ptr<compression::Codec> codec;
  std::shared_ptr<void> counted;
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
      .method("close", [](CodecHandle& self) { self = {}; });

  // Gives null for null.
  const auto adopt = [&context = binding.context(), memory = std::make_shared<CodecMemory>()](
                         std::shared_ptr<compression::Codec> codec,
                         std::size_t bytes) -> std::optional<std::shared_ptr<CodecHandle>> {
    if (!codec) return nullptr;
    return std::make_shared<CodecHandle>(CodecHandle{std::move(codec), memory->count(context, bytes)});
  };
  binding.def("openZlib", [adopt](ZlibOptions options) {
    return adopt(compression::make_zlib_codec(std::move(options)), kZlibCodecBytes);
  });
  binding.def("openBrotli", [adopt](bool compresses, std::vector<std::optional<std::uint32_t>> parameters) {
    return adopt(compression::make_brotli_codec(compresses, std::move(parameters)), kBrotliCodecBytes);
  });
  binding.def("crc32", [](std::span<const std::byte> bytes, std::uint32_t before) {
    // Given no address, zlib would start afresh.
    if (bytes.empty()) return before;
    return static_cast<std::uint32_t>(crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
  });
  binding.constant("ZLIB_VERNUM", ZLIB_VERNUM);
}

}  // namespace tickloop::bindings
