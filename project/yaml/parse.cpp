#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <sstream>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <utility>
#include "base/format.h"
#include "base/text.h"
#include "project/yaml/abridged_text.h"
#include "project/yaml/document.h"
#include "project/yaml/extents.h"
#include "project/yaml/strictness.h"

namespace headwater::project {
namespace {

/// Stops the parser from inside an event.
void stop_at(std::optional<Refusal> refusal) {
  if (refusal) throw std::move(*refusal);
}

Refusal too_deep(std::size_t offset) {
  return {rules::kLimitExceeded, offset, formatted("the YAML is nested over {} levels deep", kMaxYamlDepth)};
}

std::size_t abridged_offset(const YAML::Mark& mark) {
  return static_cast<std::size_t>(std::max(mark.pos, 0));
}

/// Builds the tree bottom up: finished nodes wait on a stack until their collection ends.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(YamlDocument& document, const AbridgedText& abridged)
      : text_(document.file->text()), abridged_(abridged), document_(document) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (!started_) return;
    throw Refusal{rules::kInvalidYaml, offset_of(mark), "expected the end of the file's one YAML document"};
  }
  void OnDocumentEnd() override { started_ = true; }

  void OnAnchor(const YAML::Mark& mark, const std::string& name) override {
    if (anchor_names_.insert(name).second) return;
    throw Refusal{rules::kInvalidYaml, offset_of(mark), formatted("the anchor `{}` is defined twice", name),
                  "give each anchor of a file its own name"};
  }

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t start = anchor == YAML::NullAnchor ? std::min(offset_of(mark), text_.size())
                                                         : skip_properties(offset_of(mark));
    const std::optional<std::size_t> end = end_of_null(text_, start);
    if (end) last_end_ = *end;
    add({YamlNode(span_at(start, 0)).with_extent(span_at(start, end.value_or(start) - start))}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw Refusal{rules::kInvalidYaml, offset_of(mark), "this alias stands for a value that contains it"};
    }
    alias_bytes_ += found->second.bytes;
    if (alias_bytes_ > kMaxYamlAliasBytes) {
      throw Refusal{rules::kLimitExceeded, offset_of(mark),
                    formatted("the file's aliases expand to over {} MiB", kMaxYamlAliasBytes >> 20U)};
    }
    if (open_.size() + found->second.depth > kMaxYamlDepth) throw too_deep(offset_of(mark));
    last_end_ = end_of_alias(text_, offset_of(mark));
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& scanned) override {
    stop_at(refuse_tag(tag, offset_of(mark)));
    abridged_.restore(scanned, abridged_offset(mark), scalar_);
    const std::string_view value = scalar_;
    const bool is_text = tag == "!" || tag.ends_with(":str");
    const Span extent = scalar_extent(skip_properties(offset_of(mark)), value);
    const Span span = first_line_without_quotes(extent);
    last_end_ = extent.end;
    const std::string_view written = span.in(text_);
    const std::string_view stored = written == value ? written : document_.arena.copy(value);
    const YamlNode node = YamlNode(is_text ? YamlNode::Kind::kString : YamlNode::Kind::kPlain, stored, span)
                              .with_extent(extent);
    stop_at(refuse_scalar(text_, node));
    add({node, kNodeBytes + value.size()}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    stop_at(refuse_tag(tag, offset_of(mark)));
    open(mark, anchor);
  }
  void OnSequenceEnd() override {
    stop_at(refuse_items(text_, children(), open_.back().has_brackets));
    close(YamlNode(document_.arena.copy(children()), open_.back().span));
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    stop_at(refuse_tag(tag, offset_of(mark)));
    open(mark, anchor);
  }
  void OnMapEnd() override {
    if (!open_.back().has_brackets) stop_at(refuse_entries(text_, children()));
    collect_entries(children());
    const std::size_t written = entries_.size();
    drop_repeated_keys();
    if (entries_.size() < written) note_repeated_keys(children());
    close(YamlNode(document_.arena.copy(entries_), open_.back().span));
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
    bool has_brackets;
    YAML::anchor_t anchor;
    std::size_t first_child;
    Measured measure;
  };

  std::size_t offset_of(const YAML::Mark& mark) const {
    return abridged_.original_offset(abridged_offset(mark));
  }

  std::span<const YamlNode> children() const { return std::span(stack_).subspan(open_.back().first_child); }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor) {
    const std::size_t offset = skip_properties(offset_of(mark));
    if (open_.size() == kMaxYamlDepth) throw too_deep(offset);
    const std::string_view first = text_.substr(offset, 1);
    last_end_ = offset;
    open_.push_back({span_at(offset, !first.empty() && first.front() > 0 ? 1 : 0),
                     first == "[" || first == "{", anchor, stack_.size()});
  }

  void close(const YamlNode& node) {
    const OpenCollection collection = open_.back();
    open_.pop_back();
    stack_.resize(collection.first_child);
    last_end_ = collection.has_brackets ? end_of_brackets(text_, last_end_)
                                        : std::max<std::size_t>(last_end_, collection.span.end);
    const Span extent = span_at(collection.span.begin, last_end_ - collection.span.begin);
    add({node.with_extent(extent), collection.measure.bytes, collection.measure.depth + 1},
        collection.anchor);
  }

  void add(const Measured& child, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = child;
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

  /// A key may replace one that `<<` has merged in.
  void note_repeated_keys(std::span<const YamlNode> keys_and_values) {
    std::unordered_map<std::string_view, Span> seen;
    for (std::size_t i = 0; i < keys_and_values.size(); i += 2) {
      const YamlNode& key = keys_and_values[i];
      const auto [earlier, is_new] = seen.try_emplace(key.text(), key.span());
      if (!is_new && key.text() != "<<")
        document_.repeated_keys.emplace_back(std::exchange(earlier->second, key.span()), key.span());
    }
  }

  /// A node's mark is that of its anchor or tag, if it has one.
  std::size_t skip_properties(std::size_t offset) const {
    while (offset < text_.size() && (text_[offset] == '&' || text_[offset] == '!')) {
      offset = text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n", offset));
    }
    return std::min(offset, text_.size());
  }

  bool is_quote_at(std::size_t offset) const {
    return offset < text_.size() && (text_[offset] == '"' || text_[offset] == '\'');
  }

  Span scalar_extent(std::size_t start, std::string_view value) const {
    const std::optional<std::size_t> end =
        is_quote_at(start) ? end_of_quoted(text_, start) : end_of_unquoted(text_, start, value);
    // yaml-cpp lets a quoted scalar run to the end of the file, which would swallow what follows it.
    if (!end) throw Refusal{rules::kInvalidYaml, start, "this quote is never closed"};
    return span_at(start, *end - start);
  }

  Span first_line_without_quotes(Span extent) const {
    if (is_quote_at(extent.begin)) extent = {extent.begin + 1, extent.end - 1};
    return span_at(extent.begin, std::min<std::size_t>(extent.in(text_).find('\n'), extent.size()));
  }

  std::string_view text_;
  const AbridgedText& abridged_;
  YamlDocument& document_;
  std::string scalar_;  ///< The last one. It is a member to save allocations.
  bool started_ = false;
  std::size_t last_end_ = 0;  ///< Of all that has been read so far.
  std::vector<YamlNode> stack_;
  std::vector<OpenCollection> open_;
  std::vector<YamlEntry> entries_;
  std::unordered_map<YAML::anchor_t, Measured> anchors_;
  std::unordered_set<std::string> anchor_names_;
  std::size_t alias_bytes_ = 0;
};

struct Rewording {
  std::string_view library_message;
  std::string_view message;
  std::string_view help;
};

constexpr std::string_view kCheckIndentation = "check its indentation, and the quotes before it";
const std::array kRewordings = {
    Rewording{YAML::ErrorMsg::END_OF_MAP, "this does not continue the mapping above it", kCheckIndentation},
    Rewording{YAML::ErrorMsg::END_OF_SEQ, "this does not continue the list above it", kCheckIndentation},
    Rewording{YAML::ErrorMsg::END_OF_MAP_FLOW, "expected `,` or the `}` that closes a mapping", ""},
    Rewording{YAML::ErrorMsg::END_OF_SEQ_FLOW, "expected `,` or the `]` that closes a list", ""},
    Rewording{YAML::ErrorMsg::MAP_VALUE, "a `:` cannot stand here",
              "check the indentation, or put quotes around a value that holds `: `"},
    Rewording{YAML::ErrorMsg::BLOCK_ENTRY, "a list item cannot start here", kCheckIndentation},
    Rewording{YAML::ErrorMsg::EOF_IN_SCALAR, "the file ends inside quotes", ""},
    Rewording{YAML::ErrorMsg::UNKNOWN_ANCHOR, "no anchor of this name comes before the alias", ""},
    Rewording{YAML::ErrorMsg::UNKNOWN_TOKEN, "a value cannot start with this character",
              "put quotes around the value"},
};

Refusal reworded(const YAML::Exception& error, const AbridgedText& abridged, const SourceFile& file) {
  const std::size_t offset =
      std::min(abridged.original_offset(abridged_offset(error.mark)), file.text().size());
  const Span line = file.line_span(file.position_of(static_cast<std::uint32_t>(offset)).line);
  const std::string_view written = line.in(file.text());
  if (const std::size_t tab = written.find('\t'); tab < written.find_first_not_of(" \t")) {
    return {rules::kInvalidYaml, line.begin + tab, "YAML cannot be indented with tabs", "use spaces"};
  }
  // The library stumbles on that line or the next.
  const std::string_view above = file.text().substr(0, line.begin);
  const std::size_t start = above.substr(0, above.find_last_not_of(" \n") + 1).rfind('\n') + 1;
  if (const auto space = find_misplaced_no_break_space(file.text().substr(start, line.end - start))) {
    return {rules::kInvalidYaml, start + *space, "expected a space", std::string(kReplaceNoBreakSpace)};
  }
  for (const Rewording& rewording : kRewordings) {
    if (error.msg.starts_with(rewording.library_message)) {
      return {rules::kInvalidYaml, offset, std::string(rewording.message), std::string(rewording.help)};
    }
  }
  // The library quotes single bytes, which need not be whole characters.
  return {rules::kInvalidYaml, offset,
          error.msg.substr(0, find_invalid_utf8(error.msg).value_or(error.msg.size()))};
}

/// `text` is that of the document's file or its start, with everything at the same offset.
std::optional<Refusal> build_tree(YamlDocument& document, std::string_view text) {
  if (std::optional<Refusal> refusal = refuse_characters(text)) return refusal;
  const AbridgedText abridged(text);
  std::istringstream stream{abridged.text()};
  TreeBuilder builder(document, abridged);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    return reworded(error, abridged, *document.file);
  } catch (Refusal& refusal) {
    return std::move(refusal);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::size_t> find_misplaced_no_break_space(std::string_view text) {
  constexpr std::string_view kSpace = "\u00A0";
  for (std::size_t at = text.find(kSpace); at != std::string_view::npos; at = text.find(kSpace, at + 1)) {
    const std::size_t before = text.substr(0, at).find_last_not_of(' ');
    if (before == std::string_view::npos || text[before] == '\n' || text[at - 1] == ':' ||
        text[at - 1] == '-')
      return at;
  }
  return std::nullopt;
}

YamlDocumentPtr parse_yaml_before(const Location& fault) {
  const std::string_view text = fault.file->text();
  const std::size_t line_start = text.substr(0, fault.span.begin).rfind('\n') + 1;
  auto document = std::make_shared<YamlDocument>(fault.file);
  if (build_tree(*document, text.substr(0, line_start)) || document->root.entries().empty()) return nullptr;
  std::vector<YamlEntry> sections(document->root.entries().begin(), document->root.entries().end());
  YamlNode& last = sections.back().value;
  if (last.items().empty()) {
    sections.pop_back();
  } else {
    last = YamlNode(last.items().first(last.items().size() - 1), last.span());
  }
  document->root = YamlNode(document->arena.copy(sections), document->root.span());
  return document;
}

std::expected<YamlDocumentPtr, Diagnostic> parse_yaml(const SourceFilePtr& file) {
  auto document = std::make_shared<YamlDocument>(file);
  const std::string_view text = file->text();
  std::optional<Refusal> refusal = build_tree(*document, text);
  if (!refusal) return document;
  // dbt strips a file before it parses it, so the first line may be indented by itself.
  if (const std::size_t first = text.find_first_not_of(" \t\n");
      first != std::string_view::npos && first > 0 && text[first - 1] != '\n') {
    document = std::make_shared<YamlDocument>(file);
    if (!build_tree(*document, std::string(first, '\n').append(text.substr(first)))) return document;
  }
  std::size_t start = std::min(refusal->offset, text.size());
  while (start > 0 && start < text.size() && is_utf8_continuation(text[start])) --start;
  const std::size_t end = std::min(text.find_first_of(" \n", start), text.size());
  return std::unexpected(Diagnostic{.rule = refusal->rule,
                                    .location = {file, span_at(start, end - start)},
                                    .message = std::move(refusal->message),
                                    .help = std::move(refusal->help)});
}

}  // namespace headwater::project
