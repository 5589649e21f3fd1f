#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/yaml/document.h"

namespace headwater::project {

/// A value that is to be written into a YAML file: text, a mapping or a list.
struct NewYaml {
  std::string key;                ///< Where it is a member of a mapping.
  std::string text;               ///< Of a scalar.
  std::vector<NewYaml> children;  ///< The members or the items. A scalar has none.
  bool is_list = false;
  bool is_literal = false;  ///< The text is written as it stands, as `true` or `2` must be.
};

/// A whole file, for a mapping.
std::string yaml_text(const NewYaml& mapping);

/// Adds to a YAML file and takes from it by edits of its text, so that all else stays as it was written:
/// comments, quotes, anchors and layout. What it adds follows the style around it.
class YamlEditor {
 public:
  struct Edit {
    Span span;
    std::string text;
  };

  explicit YamlEditor(const YamlDocument& document) : file_(*document.file), text_(file_.text()) {}

  /// Whether the mapping's member of that key stands for other places too, through an anchor, an alias or a
  /// merge key. False if it has no such member.
  bool is_shared(const YamlNode& mapping, std::string_view key) const;
  /// The same for an item. It is also true where the item cannot be told apart in the text.
  bool is_shared(const YamlNode& list, std::size_t index) const;
  /// False if its items cannot be told apart in the text.
  bool can_edit(const YamlNode& list) const { return !item_spans(list).empty(); }
  bool has_comment(const YamlNode& list, std::size_t index) const;

  // These take only what is not shared.

  /// Writes the member after the one called `after`, or else last. If the mapping has its key, with no value
  /// or an empty one, the member fills that.
  void set_member(const YamlNode& mapping, const NewYaml& member, std::string_view after = {});
  /// Writes them after the item at `after`, or else first. The list must have an item.
  void insert_items(const YamlNode& list, std::optional<std::size_t> after, std::span<const NewYaml> items);
  /// The list must keep an item or gain one. Earlier items are removed first.
  void remove_item(const YamlNode& list, std::size_t index);

  /// In the order in which they were made, which is also that of two insertions at one place.
  const std::vector<Edit>& edits() const { return edits_; }

 private:
  bool is_flow(const YamlNode& collection) const;
  std::uint32_t line_start(std::uint32_t offset) const;
  /// The end of the last line that belongs to the block member or item which starts at that offset.
  std::uint32_t block_end(std::uint32_t start) const;
  /// Where each item is written, from its dash to the end of its last line. Empty if that cannot be told.
  const std::vector<Span>& item_spans(const YamlNode& list) const;
  bool has_anchor(Span gap) const;
  /// How far this file indents a list's dashes beyond its key.
  std::size_t dash_offset() const;

  const SourceFile& file_;
  std::string_view text_;
  std::vector<Edit> edits_;
  mutable std::map<std::uint32_t, std::vector<Span>> item_spans_;  ///< By where the list starts.
  std::map<std::uint32_t, std::size_t> leading_removals_;          ///< The same, for lists in brackets.
};

}  // namespace headwater::project
