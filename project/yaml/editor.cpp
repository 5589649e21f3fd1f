#include "project/yaml/editor.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"

namespace headwater::project {
namespace {

constexpr std::size_t kIndent = 2;

bool is_control(char c) { return static_cast<unsigned char>(c) < 0x20U || c == 0x7F; }

/// Whether YAML 1.1 reads the text back as it is, without quotes.
bool may_be_plain(std::string_view text, bool in_flow) {
  static constexpr auto kWords =
      std::to_array<std::string_view>({"y", "n", "yes", "no", "on", "off", "true", "false", "null"});
  const auto is_harmless = [&](char c) {
    return is_word_character(c) || std::string_view(in_flow ? " .-/()'" : " .-/()',;%").contains(c);
  };
  return !text.empty() && (is_letter(text.front()) || text.front() == '_') && text.back() != ' ' &&
         std::ranges::all_of(text, is_harmless) && !std::ranges::contains(kWords, to_lower(text));
}

std::string one_line(const NewYaml& scalar, bool in_flow) {
  const std::string& text = scalar.text;
  if (scalar.is_literal || may_be_plain(text, in_flow)) return text;
  if (text.contains('"') && !text.contains('\'') && std::ranges::none_of(text, is_control))
    return formatted("'{}'", text);
  return nlohmann::json(text).dump();
}

std::string as_flow(const NewYaml& value) {
  if (value.children.empty()) return one_line(value, true);
  std::vector<std::string> parts;
  parts.reserve(value.children.size());
  for (const NewYaml& child : value.children)
    parts.push_back(value.is_list ? as_flow(child) : formatted("{}: {}", child.key, as_flow(child)));
  return formatted("{}{}{}", value.is_list ? '[' : '{', join(parts, ", "), value.is_list ? ']' : '}');
}

std::string new_line(std::size_t indent) { return "\n" + std::string(indent, ' '); }

/// Writes values in block style. Each text starts where its first word stands, and ends without a line break.
struct BlockWriter {
  std::size_t dash_offset = kIndent;

  std::string member(const NewYaml& value, std::size_t indent) const {
    return value.key + ":" + after_colon(value, indent);
  }

  std::string item(const NewYaml& mapping, std::size_t indent) const {
    std::string text = "- ";
    for (const NewYaml& child : mapping.children)
      text += (&child == mapping.children.data() ? "" : new_line(indent + kIndent)) +
              member(child, indent + kIndent);
    return text;
  }

  std::string after_colon(const NewYaml& value, std::size_t indent) const {
    std::string text;
    for (const NewYaml& child : value.children) {
      const std::size_t inner = indent + (value.is_list ? dash_offset : kIndent);
      text += new_line(inner) + (value.is_list ? item(child, inner) : member(child, inner));
    }
    if (!value.children.empty()) return text;
    const bool has_lines =
        value.text.contains('\n') && !is_space(value.text.front()) && !is_space(value.text.back()) &&
        std::ranges::none_of(value.text, [](char c) { return c != '\n' && is_control(c); });
    if (!has_lines) return " " + one_line(value, false);
    for (const std::string_view line : split(value.text, '\n'))
      text += line.empty() ? "\n" : new_line(indent + kIndent) + std::string(line);
    return " |-" + text;
  }
};

const YamlEntry* find_entry(const YamlNode& mapping, std::string_view key) {
  const auto found =
      std::ranges::find(mapping.entries(), key, [](const YamlEntry& entry) { return entry.key.text(); });
  return found == mapping.entries().end() ? nullptr : &*found;
}

bool starts_with_dash(std::string_view line) { return line == "-" || line.starts_with("- "); }

}  // namespace

std::string yaml_text(const NewYaml& mapping) {
  std::vector<std::string> members;
  members.reserve(mapping.children.size());
  for (const NewYaml& member : mapping.children) members.push_back(BlockWriter().member(member, 0));
  return join(members, "\n\n") + "\n";
}

bool YamlEditor::is_flow(const YamlNode& collection) const {
  return text_[collection.extent().begin] == (collection.is_list() ? '[' : '{');
}

std::uint32_t YamlEditor::line_start(std::uint32_t offset) const {
  return static_cast<std::uint32_t>(text_.substr(0, offset).rfind('\n') + 1);
}

std::uint32_t YamlEditor::block_end(std::uint32_t start) const {
  const std::size_t column = start - line_start(start);
  const bool is_item =
      starts_with_dash(text_.substr(start, std::min<std::size_t>(2, text_.find('\n', start) - start)));
  std::uint32_t number = file_.position_of(start).line;
  std::uint32_t end = file_.line_span(number).end;
  while (++number <= file_.line_count()) {
    const std::string_view line = file_.line_span(number).in(text_);
    const std::size_t indent = line.find_first_not_of(' ');
    if (trim(line).empty() || (indent <= column && line[indent] == '#')) continue;
    // The dashes of a member's list may stand right below its key.
    if (indent < column || (indent == column && (is_item || !starts_with_dash(line.substr(indent))))) break;
    end = file_.line_span(number).end;
  }
  return end;
}

const std::vector<Span>& YamlEditor::item_spans(const YamlNode& list) const {
  const auto [entry, is_new] = item_spans_.try_emplace(list.extent().begin);
  std::vector<Span>& spans = entry->second;
  if (!is_new) return spans;
  if (is_flow(list)) {
    const auto is_own = [&](const YamlNode& item) { return list.extent().contains(item.extent()); };
    if (std::ranges::all_of(list.items(), is_own) &&
        std::ranges::is_sorted(list.items(), {}, &YamlNode::extent))
      std::ranges::transform(list.items(), std::back_inserter(spans), &YamlNode::extent);
    return spans;
  }
  const std::size_t column = list.extent().begin - line_start(list.extent().begin);
  for (std::uint32_t number = file_.position_of(list.extent().begin).line; number <= file_.line_count();
       ++number) {
    const Span span = file_.line_span(number);
    const std::string_view line = span.in(text_);
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    if (line.find_first_not_of(' ') != column || !starts_with_dash(line.substr(column))) break;
    const auto dash = static_cast<std::uint32_t>(span.begin + column);
    number = file_.position_of(spans.emplace_back(dash, block_end(dash)).end).line;
  }
  if (spans.size() != list.items().size()) spans.clear();
  return spans;
}

bool YamlEditor::has_anchor(Span gap) const {
  return std::ranges::any_of(split(gap.in(text_), '\n'), [](std::string_view line) {
    return line.substr(0, line.find('#')).contains('&');
  });
}

bool YamlEditor::is_shared(const YamlNode& mapping, std::string_view key) const {
  const YamlEntry* const entry = find_entry(mapping, key);
  if (entry == nullptr) return false;
  // An anchor comes before its aliases, and the node of an alias has the place of its anchor's.
  const Span own = entry->key.extent();
  if (own.begin < mapping.extent().begin) return true;
  const std::uint32_t value = entry->value.extent().begin;
  return !entry->value.is_null() && (value < own.end || has_anchor({own.end, value}));
}

bool YamlEditor::is_shared(const YamlNode& list, std::size_t index) const {
  const std::vector<Span>& spans = item_spans(list);
  const std::uint32_t begin = list.items()[index].extent().begin;
  if (spans.empty() || !spans[index].contains(begin)) return true;
  if (!is_flow(list)) return has_anchor({spans[index].begin, begin});
  return has_anchor({index == 0 ? list.extent().begin : spans[index - 1].end, begin});
}

bool YamlEditor::has_comment(const YamlNode& list, std::size_t index) const {
  const Span span = item_spans(list).at(index);
  if (is_flow(list)) return list.extent().in(text_).contains('#');
  const std::uint32_t line = file_.position_of(span.begin).line;
  return span.in(text_).contains('#') ||
         (line > 1 && trim(file_.line_span(line - 1).in(text_)).starts_with('#'));
}

std::size_t YamlEditor::dash_offset() const {
  std::size_t key_indent = 0;
  for (const std::string_view line : split(text_, '\n')) {
    if (trim(line).empty() || trim(line).starts_with('#') || trim(line) == "---") continue;
    const std::size_t indent = line.find_first_not_of(' ');
    if (starts_with_dash(line.substr(indent))) return indent >= key_indent ? indent - key_indent : kIndent;
    key_indent = indent;
  }
  return kIndent;
}

void YamlEditor::set_member(const YamlNode& mapping, const NewYaml& member, std::string_view after) {
  const bool in_flow = is_flow(mapping);
  const std::size_t indent = mapping.extent().begin - line_start(mapping.extent().begin);
  const BlockWriter block{member.children.empty() ? kIndent : dash_offset()};
  if (const YamlEntry* const empty = find_entry(mapping, member.key)) {
    const auto colon = static_cast<std::uint32_t>(text_.find(':', empty->key.extent().end) + 1);
    const Span old{colon, std::max(colon, empty->value.extent().empty() ? colon : empty->value.extent().end)};
    // A comment after the value must not end up within a block.
    const bool ends_line = trim(text_.substr(old.end, text_.find('\n', old.end) - old.end)).empty();
    edits_.push_back(
        {old, in_flow || !ends_line ? " " + as_flow(member) : block.after_colon(member, indent)});
    return;
  }
  const YamlEntry* previous = find_entry(mapping, after);
  if (previous == nullptr || previous->key.extent().begin < mapping.extent().begin)
    previous = &*std::ranges::max_element(mapping.entries(), {},
                                          [](const YamlEntry& entry) { return entry.key.extent(); });
  if (in_flow) {
    const auto end = static_cast<std::uint32_t>(text_.find_last_not_of(", \n", mapping.extent().end - 2) + 1);
    edits_.push_back({{end, end}, formatted(", {}: {}", member.key, as_flow(member))});
    return;
  }
  const std::uint32_t end = block_end(previous->key.extent().begin);
  edits_.push_back({{end, end}, new_line(indent) + block.member(member, indent)});
}

void YamlEditor::insert_items(const YamlNode& list, std::optional<std::size_t> after,
                              std::span<const NewYaml> items) {
  const std::vector<Span>& spans = item_spans(list);
  std::string text;
  if (is_flow(list)) {
    const bool is_emptied = leading_removals_[list.extent().begin] == spans.size();
    for (const NewYaml& item : items) {
      const bool is_last = is_emptied && &item == &items.back();
      text += after ? ", " + as_flow(item) : as_flow(item) + (is_last ? "" : ", ");
    }
    edits_.push_back({span_at(after ? spans.at(*after).end : spans.front().begin, 0), std::move(text)});
    return;
  }

  const std::size_t indent = spans.front().begin - line_start(spans.front().begin);
  const bool is_airy = spans.size() > 1 ? Span{spans[0].end, spans[1].begin}.in(text_).contains("\n\n")
                                        : items.front().children.back().is_list;
  const BlockWriter block{dash_offset()};
  for (const NewYaml& item : items) {
    const std::string written =
        new_line(indent) + (is_flow(list.items().front()) ? "- " + as_flow(item) : block.item(item, indent));
    text += !is_airy ? written : after ? "\n" + written : written + "\n";
  }
  // A comment right above the first item is about that item.
  std::uint32_t line = file_.position_of(spans.front().begin).line;
  while (line > 2 && trim(file_.line_span(line - 1).in(text_)).starts_with('#')) --line;
  edits_.push_back(
      {span_at(after ? spans.at(*after).end : file_.line_span(line - 1).end, 0), std::move(text)});
}

void YamlEditor::remove_item(const YamlNode& list, std::size_t index) {
  const std::vector<Span>& spans = item_spans(list);
  Span gone = spans.at(index);
  if (!is_flow(list)) {
    gone.begin = line_start(gone.begin) - 1;
    while (index > 0 && text_[gone.begin - 1] == '\n') --gone.begin;
  } else if (std::size_t& leading = leading_removals_[list.extent().begin]; leading == index) {
    ++leading;
    if (index + 1 < spans.size()) gone.end = spans[index + 1].begin;
  } else {
    gone.begin = spans[index - 1].end;
  }
  edits_.push_back({gone, ""});
}

}  // namespace headwater::project
