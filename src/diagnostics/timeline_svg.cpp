// Draws a timeline. Each thing differs from the others in shape as well as colour, and the picture brings its own
// background, so that it reads in print, to colour-blind eyes and on a dark page.

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "diagnostics/kinds.hpp"
#include "diagnostics/text.hpp"
#include "diagnostics/timeline.hpp"

namespace tickloop::diagnostics {
namespace {

using namespace std::chrono_literals;
using Lane = Timeline::Lane;

// In pixels.
constexpr double kWidth = 1000;
constexpr double kMargin = 20;
constexpr double kPlotLeft = 340;
constexpr double kPlotRight = 860;
constexpr double kTotalsLeft = kPlotRight + 22;
constexpr double kLanesTop = 80;
constexpr double kLaneHeight = 48;
constexpr double kLegendHeight = 48;
/// Marks closer together than this are drawn as one, and a callback narrower than this is hidden by its own mark.
constexpr double kMarkSpacing = 4;

// In characters.
constexpr std::size_t kNameColumns = 38;
constexpr std::size_t kSourceColumns = 45;

constexpr int kMostTicks = 7;
constexpr std::size_t kMostDisturbances = 20;

constexpr std::string_view kStyle = R"(<style>
text{font:12px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;fill:#59636e}
.title{font-size:15px;font-weight:600;fill:#1f2328}
.name,.source{font-family:ui-monospace,SFMono-Regular,Menlo,Consolas,"DejaVu Sans Mono",monospace}
.name{font-size:12.5px;font-weight:700;fill:#1f2328}
.source,.tick,.total{font-size:11px}
.tick{text-anchor:middle}
.alarm{fill:#cf222e;font-weight:700}
.notice{fill:#0550ae;font-weight:700}
.page{fill:#fff;stroke:#d1d9e0}
.band{fill:#f6f8fa}
.grid{stroke:#dde3e9}
.end{stroke:#59636e}
.wait{stroke:#9ccbff;stroke-width:8}
.unrefd{stroke:#818b98;stroke-width:2;stroke-dasharray:4 3}
.running{stroke:#8250df;stroke-width:14}
.fired{fill:#0550ae}
.cancelled{stroke:#bc4c00;stroke-width:2;stroke-linecap:round}
.dropped{fill:#fff;stroke:#cf222e;stroke-width:2.5;stroke-linejoin:round}
.pending{fill:#0550ae}
</style>
)";

constexpr std::string_view kDisturbanceStyle = R"(<style>
.stalled{fill:#d4a72c;fill-opacity:.22}
.disturbed{stroke:#9a6700;stroke-width:8}
.disturbance{fill:#fff;stroke:#9a6700;stroke-width:2.5;stroke-linejoin:round}
</style>
)";

/// A mark: its class, and a path that starts at its centre.
struct Symbol {
  std::string_view name;
  std::string_view path;
};

constexpr Symbol kFired{"fired", "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"};
constexpr Symbol kCancelled{"cancelled", "m-4-4l8 8m0-8l-8 8"};
constexpr Symbol kDropped{"dropped", "m-6.5-5.5h13l-6.5 12z"};
constexpr Symbol kDisturbance{"disturbance", "m0-7l7 7l-7 7l-7-7z"};
constexpr Symbol kPending{"pending", "m0-7l12 7l-12 7z"};

/// The shortest round step that cuts `length` into few enough parts.
loop::Duration tick_step(loop::Duration length) {
  const std::initializer_list<loop::Duration> round_times = {
      1us,   2us, 5us, 10us, 20us, 50us, 100us, 200us, 500us, 1ms,  2ms,   5ms,   10ms,  20ms, 50ms, 100ms, 200ms,
      500ms, 1s,  2s,  5s,   10s,  15s,  30s,   1min,  2min,  5min, 10min, 15min, 30min, 1h,   2h,   6h,    12h};
  for (const loop::Duration step : round_times) {
    if (length / step < kMostTicks) return step;
  }
  for (loop::Duration days = 24h;; days *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (length / (days * factor) < kMostTicks) return days * factor;
    }
  }
}

class Picture {
 public:
  Picture(const Timeline& timeline, std::span<const Disturbance> disturbances, std::string_view clock)
      : timeline_(timeline) {
    const std::size_t lanes = disturbances.size() + timeline.lanes().size();
    const double bottom = kLanesTop + kLaneHeight * static_cast<double>(std::max<std::size_t>(lanes, 1));
    const double height = bottom + kLegendHeight;
    const std::string title = fmt::format("Timers over {} of {} time", format_duration(timeline.length()), clock);
    add(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img">)", kWidth,
        height);
    add("<title>{}</title>", title);
    svg_ += kStyle;
    if (!disturbances.empty()) svg_ += kDisturbanceStyle;
    add(R"(<rect class="page" x=".5" y=".5" width="{}" height="{}" rx="8"/>)", kWidth - 1, height - 1);
    text("title", kMargin, 34, title);
    for (std::size_t index = 0; index < lanes; index += 2) {
      add(R"(<rect class="band" x="1" y="{}" width="{}" height="{}"/>)", top_of(index), kWidth - 2, kLaneHeight);
    }
    add_axis(bottom);
    std::size_t row = 0;
    for (const Disturbance& disturbance : disturbances) {
      add_disturbance(disturbance, top_of(row++) + kLaneHeight / 2, bottom);
    }
    for (const Lane& lane : timeline.lanes()) {
      add_lane(lane, top_of(row++) + kLaneHeight / 2);
    }
    if (lanes == 0) text("source", kMargin, kLanesTop + kLaneHeight / 2, "no timer was armed");
    add_legend(bottom + kLegendHeight / 2);
    add("</svg>");
  }

  [[nodiscard]] const std::string& svg() const { return svg_; }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    svg_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  void text(std::string_view style, double x, double y, std::string_view content) {
    add(R"(<text class="{}" x="{:.1f}" y="{}">{}</text>)", style, x, y, xml_text(content));
  }
  void bar(std::string_view style, double from, double to, double y) {
    add(R"(<path class="{}" d="M{:.1f} {}H{:.1f}"/>)", style, from, y, to);
  }
  void mark(const Symbol& symbol, double x, double y) {
    add(R"(<path class="{}" d="M{:.1f} {}{}"/>)", symbol.name, x, y, symbol.path);
  }

  static double top_of(std::size_t lane) { return kLanesTop + kLaneHeight * static_cast<double>(lane); }

  [[nodiscard]] double x_of(loop::Duration time) const {
    const auto length = static_cast<double>(std::max(timeline_.length(), loop::Duration(1)).count());
    return kPlotLeft + (kPlotRight - kPlotLeft) * static_cast<double>(time.count()) / length;
  }
  [[nodiscard]] double x_of_cell(std::size_t cell) const {
    return x_of(timeline_.cell_length() * static_cast<std::int64_t>(cell));
  }

  void add_axis(double bottom) {
    const loop::Duration step = tick_step(timeline_.length());
    for (std::int64_t tick = 0; tick <= timeline_.length() / step; ++tick) {
      const double x = x_of(step * tick);
      add(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", x, kLanesTop - 6, bottom);
      text("tick", x, kLanesTop - 12, tick == 0 ? "0" : format_duration(step * tick));
    }
    add(R"(<path class="end" d="M{} {}V{}"/>)", kPlotRight, kLanesTop - 6, bottom);
    text("total", kTotalsLeft + 10, kLanesTop - 12, "in all");
  }

  void add_lane(const Lane& lane, double y) {
    add(R"(<g class="lane">)");
    add_label(lane, y);
    add_spans(lane, Timeline::holding_wait, "wait", 1, y);
    add_spans(lane, Timeline::unrefed_wait, "unrefd", 1, y);
    add_spans(lane, Timeline::running, "running", kMarkSpacing, y);
    add_marks(lane, Timeline::cancelled, kCancelled, y);
    add_marks(lane, Timeline::fired, kFired, y);
    if (lane.holding.count > 0) mark(kPending, kPlotRight, y);
    if (lane.unrefed.count > 0) mark(kDropped, kPlotRight, y);
    add_totals(lane, y);
    add("</g>");
  }

  /// A stall holds up every lane, and so shades them all.
  void add_disturbance(const Disturbance& disturbance, double y, double bottom) {
    const double from = x_of(disturbance.time);
    const double to = x_of(std::min(disturbance.time + disturbance.length, timeline_.length()));
    std::string name(name_of(disturbance.kind));
    if (disturbance.length.count() > 0) name += " of " + format_duration(disturbance.length);
    add(R"(<g class="disturbance-lane"><title>{}</title>)", xml_text(disturbance.text(folder_)));
    text("name", kMargin, y - 3, name);
    if (!disturbance.stack.empty()) {
      const Site& site = *disturbance.stack.front();
      const std::string line = printable(fmt::format("{}:{}", short_path(site.file, folder_), site.line));
      text("source", kMargin, y + 13, fit(line, kSourceColumns, Keep::end));
    }
    if (disturbance.kind == Disturbance::Kind::stall) {
      add(R"(<path class="stalled" d="M{:.1f} {}H{:.1f}V{}H{:.1f}z"/>)", from, kLanesTop, to, bottom, from);
    }
    bar("disturbed", from, to, y);
    mark(kDisturbance, from, y);
    add("</g>");
  }

  [[nodiscard]] bool shares_line(const Site& site) const {
    return std::ranges::any_of(timeline_.lanes(), [&](const Lane& lane) {
      const Site* other = lane.place ? lane.place->best_site().get() : nullptr;
      return other != nullptr && other->line == site.line && other->column != site.column && other->file == site.file;
    });
  }

  void add_label(const Lane& lane, double y) {
    if (!lane.place || !lane.place->best_site()) {
      text("name", kMargin, y + 4, lane.place ? "site not known" : "all further sites");
      return;
    }
    const Site& site = *lane.place->best_site();
    const std::string package = lane.place->package.empty() ? "" : " via " + lane.place->package;
    const std::string path = short_path(site.file, folder_);
    const std::string_view lead = lane.place->is_origin ? "from " : "";
    const std::string column = shares_line(site) ? fmt::format(":{}", site.column) : "";
    const std::string name = printable(fmt::format("{}{}:{}{}{}", lead, path, site.line, column, package));
    add("<title>{}</title>",
        xml_text(fmt::format("{}:{}:{}{}: {}", path, site.line, site.column, package, site.source)));
    text("name", kMargin, y - 3, fit(name, kNameColumns, Keep::end));
    text("source", kMargin, y + 13, fit(printable(site.source), kSourceColumns, Keep::start));
  }

  /// A bar for each run of cells that have `wanted`, if it is at least `narrowest` wide.
  void add_spans(const Lane& lane, Timeline::Mark wanted, std::string_view style, double narrowest, double y) {
    for (std::size_t cell = 0; cell < Timeline::kCells; ++cell) {
      if ((lane.cells[cell] & wanted) == 0) continue;
      const double from = x_of_cell(cell);
      while (cell + 1 < Timeline::kCells && (lane.cells[cell + 1] & wanted) != 0)
        ++cell;
      if (x_of_cell(cell) - from >= narrowest) bar(style, from, x_of_cell(cell), y);
    }
  }

  void add_marks(const Lane& lane, Timeline::Mark wanted, const Symbol& symbol, double y) {
    double last = 0;
    for (std::size_t cell = 0; cell < Timeline::kCells; ++cell) {
      if ((lane.cells[cell] & wanted) == 0 || x_of_cell(cell) - last < kMarkSpacing) continue;
      last = x_of_cell(cell);
      mark(symbol, last, y);
    }
  }

  void add_totals(const Lane& lane, double y) {
    struct Total {
      std::uint64_t count;
      std::string_view what;
      std::string_view style;
    };
    std::vector<Total> totals = {{lane.firings, "fired", "total"},
                                 {lane.cancellations, "cancelled", "total"},
                                 {lane.holding.count, "pending", "total notice"},
                                 {lane.unrefed.count, "dropped", "total alarm"}};
    std::erase_if(totals, [](const Total& total) { return total.count == 0; });
    const double spacing = totals.size() < 4 ? 14 : 11;
    double baseline = y + 4 - spacing * (static_cast<double>(totals.size()) - 1) / 2;
    for (const auto& [count, what, style] : totals) {
      text(style, kTotalsLeft + 10, baseline, fmt::format("{} {}", format_count(count), what));
      baseline += spacing;
    }
  }

  void add_legend(double y) {
    double x = kMargin;
    const auto caption = [&](double sample_width, std::string_view words) {
      constexpr double kLetterWidth = 6.2;
      text("legend", x + sample_width + 8, y + 4, words);
      x += sample_width + 36 + kLetterWidth * static_cast<double>(words.size());
    };
    using Key = std::pair<std::string_view, std::string_view>;
    for (const auto& [style, words] :
         {Key{"wait", "waiting"}, {"unrefd", "waiting, unref'd"}, {"running", "long callback"}}) {
      bar(style, x, x + 25, y);
      caption(25, words);
    }
    for (const Symbol& symbol : {kFired, kCancelled, kPending, kDropped}) {
      mark(symbol, symbol.name == kPending.name ? x : x + 6, y);
      caption(12, symbol.name);
    }
  }

  const Timeline& timeline_;
  std::filesystem::path folder_ = working_folder();
  std::string svg_;
};

}  // namespace

std::string draw(const Timeline& timeline, std::span<const Disturbance> disturbances, std::string_view clock) {
  return Picture(timeline, disturbances.first(std::min(disturbances.size(), kMostDisturbances)), clock).svg();
}

}  // namespace tickloop::diagnostics
