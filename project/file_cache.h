#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>

#include "base/diagnostic.h"
#include "base/file_source.h"
#include "base/hash.h"
#include "project/dbt/seed_file.h"
#include "project/yaml/document.h"

namespace headwater::project {

/// Reads a project's files, and parses again only those whose text differs from the last load's.
/// Between `begin_load` and `end_load`, any thread may read.
class FileCache {
 public:
  /// See `load_project`.
  void begin_load(const FileSource& source, std::function<bool(std::string_view path)> is_unchanged);
  /// Forgets the files that this load did not read. Without it, the cache stays as it was before the load.
  void end_load();

  const FileSource& source() const { return *source_; }
  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path);
  std::expected<YamlDocumentPtr, Diagnostic> read_yaml(std::string_view path);
  std::expected<std::shared_ptr<const SeedFile>, Diagnostic> read_seed(std::string_view path,
                                                                       std::string_view delimiter);

 private:
  struct Entry {
    SourceFilePtr file;
    YamlDocumentPtr yaml;
    /// A seed's text is not kept, since it can be large.
    Fingerprint seed_fingerprint = 0;
    std::string seed_delimiter;
    std::shared_ptr<const SeedFile> seed;
  };

  bool is_unchanged(std::string_view path) const { return is_unchanged_ && is_unchanged_(path); }
  Entry find(std::string_view path);
  void keep(std::string_view path, Entry entry);
  /// The entry for the file's present text, with whatever is already known of that text.
  std::expected<Entry, Diagnostic> refresh(std::string_view path);

  const FileSource* source_ = nullptr;
  std::function<bool(std::string_view path)> is_unchanged_;
  std::mutex mutex_;
  StringMap<Entry> previous_;
  StringMap<Entry> current_;
};

}  // namespace headwater::project
