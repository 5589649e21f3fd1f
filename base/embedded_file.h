#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace headwater {

/// A data file that `headwater_embed` compiled into the program.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

inline std::optional<std::string_view> find_embedded(std::span<const EmbeddedFile> files,
                                                     std::string_view path) {
  for (const EmbeddedFile& file : files) {
    if (file.path == path) return file.text;
  }
  return std::nullopt;
}

}  // namespace headwater
