#include "project/yaml/cursor_path.h"

#include <algorithm>

#include "base/text.h"

namespace headwater::project {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

std::string_view unquoted(std::string_view text) {
  text = trim(text.substr(0, text.find(" #")));
  const bool is_quoted = text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0];
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// Where the colon after a key stands, or `kNone`.
std::size_t colon_in(std::string_view line) {
  const std::size_t colon = std::min(line.find(": "), line.ends_with(':') ? line.size() - 1 : kNone);
  return colon < line.find_first_of("[{#") ? colon : kNone;
}

class PathReader {
 public:
  void read_line(std::string_view line) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == kNone || line[indent] == '#' || is_in_text(indent)) return;
    text_indent_ = kNone;
    const std::size_t column = read_dashes(line, indent);
    const std::string_view value = read_key(line.substr(column), column);
    if (value.starts_with('|') || value.starts_with('>')) text_indent_ = column;
  }

  /// `line` ends at the place.
  std::optional<std::vector<YamlStep>> finish(std::string_view line) && {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    if (is_in_text(indent) || line.contains(" #") || line.starts_with('#')) return std::nullopt;
    const std::size_t column = read_dashes(line, indent);
    const std::string_view rest = line.substr(column);
    const std::size_t colon = colon_in(rest);
    if (colon != kNone) read_key(rest, column);
    if (colon == kNone && !rest.starts_with('{')) enter_mapping(column).key = {};
    read_brackets(rest.substr(colon + 1));
    return std::move(steps_);
  }

 private:
  bool is_in_text(std::size_t indent) const { return text_indent_ != kNone && indent > text_indent_; }

  /// A list may stand in the column of its own key, so of those in that column only an item is left.
  void leave_to(std::size_t column) {
    while (!steps_.empty() &&
           (columns_.back() > column || (columns_.back() == column && steps_.back().is_item))) {
      steps_.pop_back();
      columns_.pop_back();
    }
  }

  /// Gives the column after them.
  std::size_t read_dashes(std::string_view line, std::size_t column) {
    while (line.substr(column).starts_with("- ") || line.substr(column) == "-") {
      leave_to(column);
      steps_.push_back({.is_item = true});
      columns_.push_back(column);
      column = std::min(line.find_first_not_of(' ', column + 1), line.size());
    }
    return column;
  }

  YamlStep& enter_mapping(std::size_t column) {
    leave_to(column);
    if (steps_.empty() || columns_.back() < column) {
      steps_.emplace_back();
      columns_.push_back(column);
    }
    return steps_.back();
  }

  /// Gives the value.
  std::string_view read_key(std::string_view text, std::size_t column) {
    const std::size_t colon = colon_in(text);
    if (colon == kNone) return {};
    YamlStep& mapping = enter_mapping(column);
    mapping.key = unquoted(text.substr(0, colon));
    return mapping.members.emplace_back(mapping.key, unquoted(text.substr(colon + 1))).second;
  }

  void read_brackets(std::string_view text) {
    const std::size_t outer = steps_.size();
    if (!trim(text).starts_with('[') && !trim(text).starts_with('{')) return;
    for (std::size_t mark = 0; (mark = text.find_first_of("[]{}:,")) != kNone; text.remove_prefix(mark + 1)) {
      const char c = text[mark];
      const bool is_in_mapping = steps_.size() > outer && !steps_.back().is_item;
      if (c == '[' || c == '{') steps_.push_back({.is_item = c == '['});
      if ((c == ']' || c == '}') && steps_.size() > outer) steps_.pop_back();
      if (c == ':' && is_in_mapping) steps_.back().key = unquoted(text.substr(0, mark));
      if (c == ',' && is_in_mapping)
        steps_.back().members.emplace_back(std::exchange(steps_.back().key, {}),
                                           unquoted(text.substr(0, mark)));
    }
  }

  std::vector<YamlStep> steps_;
  std::vector<std::size_t> columns_;  ///< Of each step's key or dash.
  std::size_t text_indent_ = kNone;   ///< Of the key whose block of text is being read.
};

}  // namespace

std::string_view YamlStep::value_of(std::string_view member) const {
  const auto found = std::ranges::find(members, member, &decltype(members)::value_type::first);
  return found == members.end() ? "" : found->second;
}

std::optional<std::vector<YamlStep>> yaml_path_at(std::string_view text, std::uint32_t offset) {
  const std::vector<std::string_view> lines = split(text.substr(0, offset), '\n');
  PathReader reader;
  for (std::size_t index = 0; index + 1 < lines.size(); ++index) reader.read_line(lines[index]);
  return std::move(reader).finish(lines.empty() ? "" : lines.back());
}

}  // namespace headwater::project
