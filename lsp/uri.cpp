#include "lsp/uri.h"

#include <charconv>
#include <filesystem>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"

namespace headwater::lsp {

std::optional<std::string> path_of_uri(std::string_view uri) {
  if (!equals_ignoring_case(uri.substr(0, 5), "file:")) return std::nullopt;
  uri.remove_prefix(5);
  if (uri.starts_with("//localhost/")) uri.remove_prefix(11);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                           std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    if (is_escape) at += 2;
  }
  if (!path.starts_with('/')) return std::nullopt;
  if (path.size() >= 3 && is_letter(path[1]) && path[2] == ':') path = to_upper(path[1]) + path.substr(2);
  return join_paths("", path);
}

std::string uri_of_path(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "file:///";
  for (const char c : path) {
    const bool is_plain = is_letter(c) || is_digit(c) || std::string_view("/-._~:").contains(c);
    uri += is_plain ? std::string(1, c) : formatted("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

std::string relative_path(std::string_view path, std::string_view folder) {
  return std::filesystem::path(path).lexically_relative(folder).generic_string();
}

}  // namespace headwater::lsp
