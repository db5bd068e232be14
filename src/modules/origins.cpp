#include "modules/origins.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <span>
#include <utility>

#include "modules/data_url.hpp"
#include "modules/paths.hpp"

namespace tickloop::modules {
namespace {

constexpr std::size_t kMapLimit = 32 * kMebibyte;

/// The URL in the last such comment, if only comments follow it. Elsewhere the words may be part of a string.
std::string_view map_url_in(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  constexpr std::string_view kMark = " sourceMappingURL=";
  while (true) {
    text = text.substr(0, text.find_last_not_of(kSpace) + 1);
    const std::string_view line = text.substr(text.find_last_of("\r\n") + 1);
    const std::size_t mark = line.rfind(kMark);
    if (mark != std::string_view::npos) {
      const std::string_view before = line.substr(0, mark);
      const std::string_view rest = line.substr(mark + kMark.size());
      const bool is_comment = before.ends_with("//#") || before.ends_with("//@") || before.ends_with("/*#");
      if (is_comment && rest.find_first_of("\"'`") == std::string_view::npos) {
        return rest.substr(0, rest.find_first_of(" \t*"));
      }
    }
    if (!line.starts_with("//")) return {};
    text.remove_suffix(line.size());
  }
}

/// The path that a URL names from a folder, or the URL itself if it names none.
std::string follow_map_url(std::string_view folder, std::string_view url) {
  if (url.starts_with("file:///")) url.remove_prefix(std::string_view("file://").size());
  return scheme_of(url).empty() ? join(folder, percent_decode(url)) : std::string(url);
}

std::span<const JsonValue> elements(const JsonValue& object, std::string_view name) {
  const JsonValue* list = object.member(name);
  if (list == nullptr || list->kind != JsonValue::Kind::array) return {};
  return list->children;
}

/// A section's offset counts from 0.
int coordinate(const JsonValue& offset, std::string_view name) {
  unsigned value = 0;
  if (const JsonValue* number = offset.member(name)) {
    std::from_chars(number->text.data(), number->text.data() + number->text.size(), value);
  }
  return static_cast<int>(std::min<std::size_t>(value, kSourceLimit)) + 1;
}

/// Reports tell the user's code from a package's by its path, and show that path on a terminal.
bool can_stand_for(std::string_view original, std::string_view source) {
  constexpr std::string_view kPackages = "/node_modules/";
  if (source.find(kPackages) != std::string_view::npos && original.find(kPackages) == std::string_view::npos) {
    return false;
  }
  return original.size() < PATH_MAX &&
         std::ranges::none_of(original, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
}

}  // namespace

std::optional<OriginalPlace> Origins::find(const std::string& id, Position position) {
  const auto [entry, is_new] = maps_.try_emplace(id);
  if (is_new) entry->second = read_map(id);
  auto& [folder, sections] = entry->second;

  const auto next = std::ranges::upper_bound(sections, position, {}, &Section::start);
  if (next == sections.begin()) return std::nullopt;
  Section& section = *std::prev(next);
  if (position.line == section.start.line) position.column -= section.start.column - 1;
  position.line -= section.start.line - 1;

  const std::optional<SourceMap::Original> found = section.map.find(position);
  if (!found || std::cmp_greater_equal(found->source, section.originals.size())) return std::nullopt;
  Original& original = section.originals[static_cast<std::size_t>(found->source)];
  if (original.url.empty()) return std::nullopt;
  const bool is_absolute = original.url.starts_with('/') || !scheme_of(original.url).empty();
  const std::string file = follow_map_url(folder, is_absolute ? original.url : section.root + original.url);
  if (!can_stand_for(file, compiler_.name(id))) return std::nullopt;
  return OriginalPlace{file, found->position, text_of(original, file).line(found->position.line)};
}

Origins::Map Origins::read_map(const std::string& id) const {
  const std::string& source = compiler_.name(id);
  const std::string_view url = map_url_in(compiler_.source(id).text());
  const bool is_inline = is_data_url(url);
  const std::string name = follow_map_url(folder_of(source), is_inline ? url : url.substr(0, url.find('?')));
  if (url.empty() || (!is_inline && !scheme_of(name).empty())) return {};

  std::string text;
  try {
    text = catalog_.read(name, kMapLimit);
  } catch (const LoadError&) {
    return {};
  }
  if (text.size() > kMapLimit) return {};
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  const JsonValue map = parse_json_tree(text).root;

  std::vector<Section> sections;
  if (map.member("mappings") != nullptr) sections.push_back(read_section({}, map));
  for (const JsonValue& section : elements(map, "sections")) {
    const JsonValue* offset = section.member("offset");
    const JsonValue* part = section.member("map");
    if (offset == nullptr || part == nullptr) return {};
    const Position start{coordinate(*offset, "line"), coordinate(*offset, "column")};
    sections.push_back(read_section(start, *part));
  }
  if (!std::ranges::is_sorted(sections, {}, &Section::start)) return {};
  return {std::string(folder_of(is_inline ? source : name)), std::move(sections)};
}

Origins::Section Origins::read_section(Position start, const JsonValue& map) {
  Section section{start, SourceMap(map.string_member("mappings"))};
  section.root = map.string_member("sourceRoot");
  if (!section.root.empty() && !section.root.ends_with('/')) section.root += '/';

  const std::span<const JsonValue> contents = elements(map, "sourcesContent");
  for (const JsonValue& url : elements(map, "sources")) {
    const std::size_t index = section.originals.size();
    Original& original = section.originals.emplace_back();
    if (url.kind == JsonValue::Kind::string) original.url = url.text;
    if (index < contents.size() && contents[index].kind == JsonValue::Kind::string) {
      original.content = contents[index].text;
    }
  }
  return section;
}

const SourceText& Origins::text_of(Original& original, const std::string& file) const {
  if (original.text) return *original.text;
  try {
    std::string bytes = original.content ? *std::move(original.content) : catalog_.read(file);
    original.text = std::make_unique<SourceText>(std::move(bytes), file);
  } catch (const LoadError&) {
    original.text = std::make_unique<SourceText>("", file);
  }
  return *original.text;
}

}  // namespace tickloop::modules
