#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace headwater::project {

/// One of the lists and mappings around a place in YAML.
struct YamlStep {
  bool is_item = false;
  /// In a mapping, the key whose value holds the place. Empty where a key is being typed.
  std::string_view key;
  /// The mapping's keys before the place, each with what follows it on its line, less quotes.
  std::vector<std::pair<std::string_view, std::string_view>> members;

  /// Empty if it has no such member.
  std::string_view value_of(std::string_view member) const;
};

/// The way from the top of the file to where a word starts, read from the indentation and the brackets, since
/// a file that is being typed seldom parses. Nothing within a comment or a block of text. It refers to
/// `text`.
std::optional<std::vector<YamlStep>> yaml_path_at(std::string_view text, std::uint32_t offset);

}  // namespace headwater::project
