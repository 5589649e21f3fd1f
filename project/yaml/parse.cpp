#include <yaml.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/format.h"
#include "base/hash.h"
#include "base/text.h"
#include "project/yaml/document.h"

namespace headwater::project {
namespace {

/// Thrown at the first fault.
struct Refusal {
  Rule rule;
  std::size_t offset;
  std::string message;
  std::string help;
};

Refusal too_deep(std::size_t offset) {
  return {rules::kLimitExceeded, offset, formatted("the YAML is nested over {} levels deep", kMaxYamlDepth)};
}

std::string_view view_of(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

/// libyaml counts characters, and spans count bytes. It is quick while the marks are near each other.
class ByteOffsets {
 public:
  explicit ByteOffsets(std::string_view text)
      : text_(text), is_ascii_(count_code_points(text) == text.size()) {}

  std::size_t of(const yaml_mark_t& mark) {
    if (is_ascii_) return std::min(mark.index, text_.size());
    for (; character_ < mark.index && byte_ < text_.size(); ++character_) {
      while (++byte_ < text_.size() && is_utf8_continuation(text_[byte_])) {
      }
    }
    for (; character_ > mark.index; --character_) {
      while (--byte_ > 0 && is_utf8_continuation(text_[byte_])) {
      }
    }
    return byte_;
  }

 private:
  std::string_view text_;
  bool is_ascii_;
  std::size_t character_ = 0;
  std::size_t byte_ = 0;
};

/// Builds the tree bottom up: finished nodes wait on a stack until their collection ends.
class TreeBuilder {
 public:
  explicit TreeBuilder(YamlDocument& document)
      : text_(document.file->text()), offsets_(text_), document_(document) {}

  void take(const yaml_event_t& event) {
    const std::size_t start = offsets_.of(event.start_mark);
    switch (event.type) {
      case YAML_DOCUMENT_START_EVENT:
        if (!std::exchange(started_, true)) return;
        throw Refusal{rules::kInvalidYaml, start, "expected the end of the file's one YAML document"};
      case YAML_ALIAS_EVENT: return add_alias(start, view_of(event.data.alias.anchor));
      case YAML_SCALAR_EVENT: return add_scalar(start, event);
      case YAML_SEQUENCE_START_EVENT: return open(start, view_of(event.data.sequence_start.anchor));
      case YAML_MAPPING_START_EVENT: return open(start, view_of(event.data.mapping_start.anchor));
      case YAML_SEQUENCE_END_EVENT:
        return close(YamlNode(document_.arena.copy(children()), open_.back().span));
      case YAML_MAPPING_END_EVENT:
        collect_entries(children());
        drop_repeated_keys();
        return close(YamlNode(document_.arena.copy(entries_), open_.back().span));
      default: return;
    }
  }

 private:
  static constexpr std::size_t kNodeBytes = 8;

  /// A node with the size and depth that it has once its aliases are written out.
  struct Measured {
    YamlNode node;
    std::size_t bytes = kNodeBytes;
    std::size_t depth = 0;
  };
  struct OpenCollection {
    Span span;
    std::string anchor;
    std::size_t first_child;
    Measured measure;
  };

  std::span<const YamlNode> children() const { return std::span(stack_).subspan(open_.back().first_child); }

  void add_alias(std::size_t offset, std::string_view anchor) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw Refusal{rules::kInvalidYaml, offset,
                    std::ranges::contains(open_, anchor, &OpenCollection::anchor)
                        ? "this alias stands for a value that contains it"
                        : "no anchor of this name comes before the alias"};
    }
    alias_bytes_ += found->second.bytes;
    if (alias_bytes_ > kMaxYamlAliasBytes) {
      throw Refusal{rules::kLimitExceeded, offset,
                    formatted("the file's aliases expand to over {} MiB", kMaxYamlAliasBytes >> 20U)};
    }
    if (open_.size() + found->second.depth > kMaxYamlDepth) throw too_deep(offset);
    add(found->second, "");
  }

  void add_scalar(std::size_t start, const yaml_event_t& event) {
    const auto& scalar = event.data.scalar;
    const std::string_view value(reinterpret_cast<const char*>(scalar.value), scalar.length);
    const Span span = scalar_span(start, offsets_.of(event.end_mark), scalar.style);
    const bool is_text = scalar.style != YAML_PLAIN_SCALAR_STYLE || view_of(scalar.tag).ends_with(":str");
    const bool is_null =
        value.empty() || value == "~" || value == "null" || value == "Null" || value == "NULL";
    if (is_null && !is_text) return add({YamlNode(span)}, view_of(scalar.anchor));
    const std::string_view written = span.in(text_);
    const std::string_view stored = written == value ? written : document_.arena.copy(value);
    add({YamlNode(is_text ? YamlNode::Kind::kString : YamlNode::Kind::kPlain, stored, span),
         kNodeBytes + value.size()},
        view_of(scalar.anchor));
  }

  void open(std::size_t offset, std::string_view anchor) {
    if (open_.size() == kMaxYamlDepth) throw too_deep(offset);
    open_.push_back({span_at(offset, offset < text_.size() && text_[offset] > 0 ? 1 : 0), std::string(anchor),
                     stack_.size()});
  }

  void close(const YamlNode& node) {
    const OpenCollection collection = std::move(open_.back());
    open_.pop_back();
    stack_.resize(collection.first_child);
    add({node, collection.measure.bytes, collection.measure.depth + 1}, collection.anchor);
  }

  void add(const Measured& child, std::string_view anchor) {
    if (!anchor.empty()) anchors_[std::string(anchor)] = child;
    if (open_.empty()) {
      document_.root = child.node;
      return;
    }
    stack_.push_back(child.node);
    Measured& parent = open_.back().measure;
    parent.bytes += child.bytes;
    parent.depth = std::max(parent.depth, child.depth);
  }

  /// Merged entries come first, and those of an earlier mapping last among them, so that the last one wins.
  void collect_entries(std::span<const YamlNode> keys_and_values) {
    entries_.clear();
    std::ptrdiff_t merged_count = 0;
    for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
      const YamlNode& key = keys_and_values[i];
      const YamlNode& value = keys_and_values[i + 1];
      if (key.is_map() || key.is_list()) {
        throw Refusal{rules::kInvalidYaml, open_.back().span.begin, "a key cannot be a list or a mapping",
                      key.is_map() ? "put quotes around a value that starts with `{{`" : ""};
      }
      if (key.kind() != YamlNode::Kind::kPlain || key.text() != "<<") {
        entries_.push_back({key, value});
        continue;
      }
      const std::ptrdiff_t place = merged_count;
      for (const YamlNode& merged : value.is_list() ? value.items() : std::span(&value, 1)) {
        if (!merged.is_map()) {
          throw Refusal{rules::kInvalidYaml, key.span().begin, "`<<` takes a mapping or a list of mappings"};
        }
        entries_.insert(entries_.begin() + place, merged.entries().begin(), merged.entries().end());
        merged_count += std::ssize(merged.entries());
      }
    }
  }

  void drop_repeated_keys() {
    constexpr std::size_t kMostToScan = 16;
    std::unordered_map<std::string_view, std::size_t> places;
    std::size_t kept = 0;
    for (const YamlEntry& entry : entries_) {
      std::size_t place = 0;
      if (entries_.size() > kMostToScan) {
        place = places.try_emplace(entry.key.text(), kept).first->second;
      } else {
        while (place < kept && entries_[place].key.text() != entry.key.text()) ++place;
      }
      entries_[place] = entry;
      if (place == kept) ++kept;
    }
    entries_.resize(kept);
  }

  /// Without the anchor, the tag and the quotes, and cut at the end of the line.
  Span scalar_span(std::size_t start, std::size_t end, yaml_scalar_style_t style) const {
    std::string_view written = text_.substr(start, end - start);
    while (written.starts_with('&') || written.starts_with('!')) {
      const std::size_t next = written.find_first_not_of(" \t\n", written.find_first_of(" \t\n"));
      written.remove_prefix(std::min(next, written.size()));
    }
    const bool is_quoted =
        style == YAML_SINGLE_QUOTED_SCALAR_STYLE || style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    if (is_quoted && written.size() >= 2) written = written.substr(1, written.size() - 2);
    return span_at(static_cast<std::size_t>(written.data() - text_.data()),
                   std::min(written.find('\n'), written.size()));
  }

  std::string_view text_;
  ByteOffsets offsets_;
  YamlDocument& document_;
  bool started_ = false;
  std::vector<YamlNode> stack_;
  std::vector<OpenCollection> open_;
  std::vector<YamlEntry> entries_;
  StringMap<Measured> anchors_;
  std::size_t alias_bytes_ = 0;
};

struct Rewording {
  std::string_view library_message;
  std::string_view message;
  std::string_view help;
};

constexpr std::string_view kCheckIndentation = "check its indentation, and the quotes before it";
constexpr std::array kRewordings = {
    Rewording{"did not find expected key", "this does not continue the mapping above it", kCheckIndentation},
    Rewording{"did not find expected '-'", "this does not continue the list above it", kCheckIndentation},
    Rewording{"did not find expected ',' or '}'", "expected `,` or the `}` that closes a mapping", ""},
    Rewording{"did not find expected ',' or ']'", "expected `,` or the `]` that closes a list", ""},
    Rewording{"mapping values are not allowed", "a `:` cannot stand here",
              "check the indentation, or put quotes around a value that holds `: `"},
    Rewording{"block sequence entries are not allowed", "a list item cannot start here", kCheckIndentation},
    Rewording{"found character that cannot start", "a value cannot start with this character",
              "put quotes around the value"},
    Rewording{"found unknown escape", "there is no such escape", "use single quotes, or double the `\\`"},
};

Refusal reworded(const yaml_parser_t& parser, const SourceFile& file) {
  if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
  const std::string_view problem = parser.problem;
  if (parser.error == YAML_READER_ERROR)
    return {rules::kInvalidYaml, parser.problem_offset, std::string(problem)};
  ByteOffsets offsets(file.text());
  if (problem == "found unexpected end of stream") {
    return {rules::kInvalidYaml, offsets.of(parser.context_mark), "this quote is never closed"};
  }
  if (problem == "could not find expected ':'") {
    return {rules::kInvalidYaml, offsets.of(parser.context_mark), "expected a `:` after this key"};
  }
  const std::size_t offset = offsets.of(parser.problem_mark);
  const Span line = file.line_span(file.position_of(static_cast<std::uint32_t>(offset)).line);
  const std::string_view written = line.in(file.text());
  if (const std::size_t tab = written.find('\t'); tab < written.find_first_not_of(' ') + 1) {
    return {rules::kInvalidYaml, line.begin + tab, "YAML cannot be indented with tabs", "use spaces"};
  }
  for (const Rewording& rewording : kRewordings) {
    if (problem.starts_with(rewording.library_message)) {
      return {rules::kInvalidYaml, offset, std::string(rewording.message), std::string(rewording.help)};
    }
  }
  return {rules::kInvalidYaml, offset, std::string(problem)};
}

std::optional<Refusal> build_tree(YamlDocument& document) {
  yaml_parser_t parser;
  if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
  const std::unique_ptr<yaml_parser_t, decltype(&yaml_parser_delete)> parser_owner(&parser,
                                                                                   yaml_parser_delete);
  const std::string_view text = document.file->text();
  yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
  TreeBuilder builder(document);
  try {
    for (yaml_event_t event; yaml_parser_parse(&parser, &event) != 0;) {
      const std::unique_ptr<yaml_event_t, decltype(&yaml_event_delete)> event_owner(&event,
                                                                                    yaml_event_delete);
      if (event.type == YAML_STREAM_END_EVENT) return std::nullopt;
      builder.take(event);
    }
  } catch (Refusal& refusal) {
    return std::move(refusal);
  }
  return reworded(parser, *document.file);
}

}  // namespace

std::expected<YamlDocumentPtr, Diagnostic> parse_yaml(const SourceFilePtr& file) {
  auto document = std::make_shared<YamlDocument>(file);
  std::optional<Refusal> refusal = build_tree(*document);
  if (!refusal) return document;
  const std::string_view text = file->text();
  std::size_t start = std::min(refusal->offset, text.size());
  while (start > 0 && start < text.size() && is_utf8_continuation(text[start])) --start;
  const std::size_t end = std::min(text.find_first_of(" \n", start), text.size());
  return std::unexpected(Diagnostic{.rule = refusal->rule,
                                    .location = {file, span_at(start, end - start)},
                                    .message = std::move(refusal->message),
                                    .help = std::move(refusal->help)});
}

}  // namespace headwater::project
