#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/rules.h"
#include "project/yaml/document.h"

/// What PyYAML refuses, and so dbt does, though yaml-cpp reads it. `text` is always the whole file.
namespace headwater::project {

/// Why a file is not read.
struct Refusal {
  Rule rule;
  std::size_t offset;
  std::string message;
  std::string help;
};

std::optional<Refusal> refuse_characters(std::string_view text);

/// `tag` is as yaml-cpp gives it, and `offset` is where the node starts.
std::optional<Refusal> refuse_tag(std::string_view tag, std::size_t offset);

std::optional<Refusal> refuse_scalar(std::string_view text, const YamlNode& scalar);

std::optional<Refusal> refuse_items(std::string_view text, std::span<const YamlNode> items,
                                    bool has_brackets);

/// For a mapping without brackets.
std::optional<Refusal> refuse_entries(std::string_view text, std::span<const YamlNode> keys_and_values);

}  // namespace headwater::project
