#pragma once

#include <cstddef>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/source_file.h"

namespace headwater {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20U;

/// Why a project may read a folder that lies outside its own.
enum class Admission {
  kInstalledPackage,
  kSetting,  ///< One of its settings names the folder. That only counts where there is no repository.
};

/// Where a project's files come from: the only way in which the analysis reads anything.
/// Paths use `/` and are relative to the project's root (they may start with `../`), or absolute.
/// Every method may be called from any thread.
class FileSource {
 public:
  virtual ~FileSource() = default;

  /// Fails for a file that is missing, unreadable, over `kMaxFileBytes`, not UTF-8, or outside what the
  /// project may read.
  virtual std::expected<SourceFilePtr, Diagnostic> read(std::string_view path) const = 0;
  /// The same, wherever the file lies. It is for the profile and for what a flag names, never for a path that
  /// the project's own files give.
  virtual std::expected<SourceFilePtr, Diagnostic> read_anywhere(std::string_view path) const {
    return read(path);
  }
  /// From now on, what lies at or below `path` may be read too.
  virtual void admit(std::string_view /*path*/, Admission /*admission*/) const {}
  /// Nothing where there is no such file.
  virtual std::optional<std::size_t> size(std::string_view path) const = 0;
  /// The files at any depth below `folder` (empty for the root), sorted. Hidden files and folders are left
  /// out. A folder that is not entered stands for its files, with a `/` at its end, and `read` of that says
  /// why.
  virtual std::vector<std::string> list_files(std::string_view folder) const = 0;
  /// The folders directly in `folder`, sorted. Hidden ones are left out.
  virtual std::vector<std::string> list_folders(std::string_view folder) const = 0;

  bool exists(std::string_view path) const { return size(path).has_value(); }
};

/// Of a path from `FileSource::list_files`.
inline bool is_closed_folder(std::string_view path) { return path.ends_with('/'); }

/// Checks the size and encoding of a file's bytes, for the implementations of `FileSource::read`.
std::expected<SourceFilePtr, Diagnostic> decode_file(std::string_view path, std::string bytes);
/// The finding for a file whose text cannot be had.
Diagnostic unreadable_file(std::string_view path, std::string message);
Diagnostic oversized_file(std::string_view path);

/// `folder/path` without `.` and without needless `..`. An absolute `path` stands alone.
std::string join_paths(std::string_view folder, std::string_view path);
/// `models/a.sql` gives `models`, and `a.sql` gives the empty path.
std::string_view parent_path(std::string_view path);
/// `models/a.b.sql` gives `a.b`.
std::string_view file_stem(std::string_view path);
/// Whether `path` lies at any depth in `folder`.
bool is_below(std::string_view path, std::string_view folder);
inline bool is_at_or_below(std::string_view path, std::string_view folder) {
  return path == folder || is_below(path, folder);
}
/// `models/a.sql` gives `a.sql`.
inline std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

}  // namespace headwater
