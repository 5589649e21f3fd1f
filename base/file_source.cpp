#include "base/file_source.h"

#include <filesystem>

#include "base/format.h"
#include "base/jinja_extension.h"
#include "base/text.h"

namespace headwater {

std::expected<SourceFilePtr, Diagnostic> decode_file(std::string_view path, std::string bytes) {
  if (bytes.size() > kMaxFileBytes) return std::unexpected(oversized_file(path));
  SourceFilePtr file = make_source_file(std::string(path), std::move(bytes));
  const std::optional<std::size_t> invalid = find_invalid_utf8(file->text());
  if (!invalid) return file;
  // The finding keeps only the valid start of the text, which is safe to print.
  return std::unexpected(
      Diagnostic{.rule = rules::kUnreadableFile,
                 .location = {make_source_file(file->path(), std::string(file->text().substr(0, *invalid))),
                              span_at(*invalid, 0)},
                 .message = "the file is not valid UTF-8",
                 .help = "save it with the UTF-8 encoding"});
}

Diagnostic unreadable_file(std::string_view path, std::string message) {
  return {.rule = rules::kUnreadableFile,
          .location = {make_source_file(std::string(path), "")},
          .message = std::move(message)};
}

Diagnostic oversized_file(std::string_view path) {
  Diagnostic diagnostic =
      unreadable_file(path, formatted("the file is over the limit of {} MiB", kMaxFileBytes >> 20U));
  diagnostic.rule = rules::kLimitExceeded;
  return diagnostic;
}

std::string join_paths(std::string_view folder, std::string_view path) {
  std::string joined = (std::filesystem::path(folder) / path).lexically_normal().generic_string();
  if (joined.size() > 1 && joined.ends_with('/')) joined.pop_back();
  return joined == "." ? "" : joined;
}

std::string_view parent_path(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, slash);
}

std::string_view file_stem(std::string_view path) {
  const std::string_view name = without_jinja_extension(file_name(path));
  return name.substr(0, name.rfind('.'));
}

bool is_below(std::string_view path, std::string_view folder) {
  if (folder.empty()) return !path.starts_with("../") && !path.starts_with('/');
  return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
}

}  // namespace headwater
