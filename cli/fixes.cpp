#include "cli/fixes.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "base/format.h"
#include "cli/output.h"

namespace headwater::cli {
namespace {

using engine::Fix;

/// Walks a file's bytes in step with its text, which has no byte-order mark and no CRLF.
class SavedBytes {
 public:
  explicit SavedBytes(std::string_view bytes)
      : bytes_(bytes), end_(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

  /// Those that have not been taken yet, up to an offset in the text.
  std::string_view take_until(std::uint32_t offset) {
    for (; offset_ < offset; ++offset_) end_ += bytes_.substr(end_).starts_with("\r\n") ? 2 : 1;
    const std::string_view taken = bytes_.substr(begin_, end_ - begin_);
    begin_ = end_;
    return taken;
  }
  std::uint32_t offset() const { return offset_; }

 private:
  std::string_view bytes_;
  std::size_t begin_ = 0;
  std::size_t end_;
  std::uint32_t offset_ = 0;
};

Result<std::size_t> fix_file(const ProjectRoot& root, std::vector<const Fix*>& fixes) {
  const SourceFile& analysed = *fixes.front()->replaced.file;
  const std::filesystem::path path = root.folder / analysed.path();
  const std::string shown = join_paths(root.shown, analysed.path());
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  if (SourceFile(analysed.path(), bytes.str()).text() != analysed.text())
    return failure(formatted("`{}` changed while it was being checked", shown), "run the command again");

  std::ranges::stable_sort(fixes, {}, [](const Fix* fix) { return fix->replaced.span; });
  SavedBytes saved(bytes.view());
  std::string fixed;
  std::size_t count = 0;
  for (const Fix* fix : fixes) {
    if (fix->replaced.span.begin < saved.offset()) continue;
    fixed.append(saved.take_until(fix->replaced.span.begin)).append(fix->text);
    saved.take_until(fix->replaced.span.end);
    ++count;
  }
  fixed += saved.take_until(analysed.whole().end);
  if (const std::error_code error = write_file(path, [&](std::ostream& out) { out << fixed; }))
    return failure(formatted("cannot write `{}`: {}", shown, error.message()));
  return count;
}

bool is_named(const ProjectRoot& root, std::string_view path) {
  if (root.parts.empty()) return !path.starts_with("../") && !std::filesystem::path(path).is_absolute();
  return std::ranges::any_of(root.parts,
                             [&](const std::string& part) { return path == part || is_below(path, part); });
}

}  // namespace

Result<std::size_t> apply_fixes(const Analysis& analysis, engine::Engine& engine) {
  std::map<std::string, std::vector<const Fix*>> by_file;
  for (const Fix& fix : analysis.snapshot->fixes) {
    if (is_named(analysis.root, fix.replaced.file->path()))
      by_file[fix.replaced.file->path()].push_back(&fix);
  }
  std::size_t total = 0;
  for (auto& [path, fixes] : by_file) {
    const Result<std::size_t> count = fix_file(analysis.root, fixes);
    if (!count) return count;
    total += *count;
    engine.file_changed(path);
  }
  return total;
}

}  // namespace headwater::cli
