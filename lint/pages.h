#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/embedded_file.h"

namespace headwater::lint {

/// A rule's section of docs/rules.md or docs/errors.md. Every rule of every layer has one.
struct Page {
  std::string_view rule;
  std::string_view level;    ///< By default: `error`, `warning`, `info` or `off`.
  std::string_view summary;  ///< One line.
  std::string_view body;     ///< The rest, in Markdown.
};

/// Sorted by rule.
std::span<const Page> pages();
/// Null if there is no such rule.
const Page* find_page(std::string_view rule);
/// The help for a name that is no rule.
std::string suggest_rule(std::string_view written);

/// The two files.
std::span<const EmbeddedFile> embedded_files();

}  // namespace headwater::lint
