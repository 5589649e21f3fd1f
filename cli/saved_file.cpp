#include "cli/saved_file.h"

#include <fstream>
#include <sstream>

#include "base/file_source.h"
#include "base/format.h"
#include "cli/output.h"

namespace headwater::cli {
namespace {

std::string read_bytes(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::unexpected<Diagnostic> changed_meanwhile(const ProjectRoot& root, const std::string& path) {
  return failure(formatted("`{}` changed while it was being checked", join_paths(root.shown, path)),
                 "run the command again");
}

/// The first that the file has.
std::string_view line_break_of(std::string_view bytes) {
  const std::size_t end = bytes.find_first_of("\r\n");
  if (end == std::string_view::npos) return "\n";
  return bytes.substr(end, bytes.substr(end).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

Result<SavedFile> SavedFile::read(const ProjectRoot& root, const SourceFile& analysed) {
  const std::string& path = analysed.path();
  SavedFile file{path, path, read_bytes(root.folder / path)};
  if (SourceFile(path, file.bytes).text() != analysed.text()) return changed_meanwhile(root, path);
  return file;
}

void SavedFile::replace(Span span, std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (byte_offset == 0 && bytes.starts_with(kByteOrderMark)) byte_offset = kByteOrderMark.size();
  const auto advance_to = [&](std::uint32_t offset) {
    for (; text_offset < offset; ++text_offset)
      byte_offset += bytes.compare(byte_offset, 2, "\r\n") == 0 ? 2 : 1;
    return byte_offset;
  };
  Edit edit{advance_to(span.begin), advance_to(span.end)};
  const std::string_view line_break = line_break_of(bytes);
  for (const char& c : text) edit.bytes += c == '\n' ? line_break : std::string_view(&c, 1);
  edits.push_back(std::move(edit));
}

std::string SavedFile::new_bytes() const {
  std::string result;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    result.append(bytes, done, edit.begin - done).append(edit.bytes);
    done = edit.end;
  }
  return result.append(bytes, done);
}

Result<void> save_files(const ProjectRoot& root, std::span<const SavedFile> files) {
  std::vector<FileContent> contents;
  for (const SavedFile& file : files) {
    const std::filesystem::path old = file.path.empty() ? "" : root.folder / file.path;
    if (!old.empty() && read_bytes(old) != file.bytes) return changed_meanwhile(root, file.path);
    contents.push_back({root.folder / file.new_path, file.new_bytes(), old});
  }
  const std::expected<void, WriteError> written = write_files(contents);
  if (written) return {};
  return failure(
      formatted("cannot write `{}`: {}", join_paths(root.shown, way_from(root.folder, written.error().path)),
                written.error().error.message()),
      "no file was changed");
}

}  // namespace headwater::cli
