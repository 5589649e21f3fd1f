#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <utility>
#include "base/arena.h"
#include "base/diagnostic.h"
#include "base/source_file.h"

namespace headwater::project {

inline constexpr std::size_t kMaxYamlDepth = 200;
/// How much the aliases of one file may add to it, were they written out.
inline constexpr std::size_t kMaxYamlAliasBytes = std::size_t{16} << 20U;

struct YamlEntry;

/// A value in a YAML file. An alias is a copy of its anchor's node, with which it shares children and span.
class YamlNode {
 public:
  enum class Kind : std::uint8_t {
    kNull,
    kPlain,   ///< A scalar whose type follows from its spelling.
    kString,  ///< A scalar that is text whatever it looks like.
    kList,
    kMap,
  };

  constexpr YamlNode() = default;
  explicit YamlNode(Span span) : span_(span), end_(span.end) {}
  YamlNode(Kind kind, std::string_view text, Span span) : YamlNode(kind, text.data(), text.size(), span) {}
  YamlNode(std::span<const YamlNode> items, Span span)
      : YamlNode(Kind::kList, items.data(), items.size(), span) {}
  YamlNode(std::span<const YamlEntry> entries, Span span);

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_scalar() const { return kind_ == Kind::kPlain || kind_ == Kind::kString; }
  bool is_list() const { return kind_ == Kind::kList; }
  bool is_map() const { return kind_ == Kind::kMap; }
  /// Where a finding points: at a scalar's first line without its quotes, or a collection's first character.
  Span span() const { return span_; }
  /// All that the node was written with, its quotes or brackets included, but not its anchor or tag.
  Span extent() const { return {span_.begin - (is_quoted_ ? 1 : 0), end_}; }
  /// All the lines of a scalar, without its quotes.
  Span content() const { return {span_.begin, end_ - (is_quoted_ ? 1 : 0)}; }
  /// `extent` starts where `span` does, or at a quote just before that.
  YamlNode with_extent(Span extent) const;

  // Each is empty for a node of another kind.
  std::string_view text() const;
  std::span<const YamlNode> items() const;
  /// With merge keys applied. Of a repeated key, the first place and the last value count.
  std::span<const YamlEntry> entries() const;

  /// A null node where there is no such key.
  const YamlNode& operator[](std::string_view key) const;

 private:
  YamlNode(Kind kind, const void* data, std::size_t size, Span span)
      : data_(data), span_(span), end_(span.end), size_(static_cast<std::uint32_t>(size)), kind_(kind) {}

  // A large project keeps very many nodes, so these are packed into three words.
  const void* data_ = nullptr;
  Span span_;
  std::uint32_t end_ = 0;
  std::uint32_t size_ : 28 =
      0;  ///< Of the text, the items or the entries. A file is smaller than this can count.
  Kind kind_ : 3 = Kind::kNull;
  bool is_quoted_ : 1 = false;
};

struct YamlEntry {
  YamlNode key;
  YamlNode value;
};

/// The `content` of each scalar that is the node or a value within it. Keys are left out.
std::vector<Span> scalars_in(const YamlNode& node);

/// A parsed file. Its nodes point into the file's text and into the arena.
struct YamlDocument {
  SourceFilePtr file;
  Arena arena;
  YamlNode root;
  /// Each key that its mapping has once more further down, and that later key.
  std::vector<std::pair<Span, Span>> repeated_keys;
};

using YamlDocumentPtr = std::shared_ptr<const YamlDocument>;

/// Where the first no-break space stands in place of YAML's own: in a line's indentation, or after a `:` or
/// `-`.
std::optional<std::size_t> find_misplaced_no_break_space(std::string_view text);
inline constexpr std::string_view kReplaceNoBreakSpace =
    "YAML takes a no-break space (U+00A0) for a letter; type a plain one";

std::expected<YamlDocumentPtr, Diagnostic> parse_yaml(const SourceFilePtr& file);

/// What a file of lists has above the line on which it stops parsing, less the last item, which that line may
/// belong to. Null if that part does not parse either.
YamlDocumentPtr parse_yaml_before(const Location& fault);

}  // namespace headwater::project
