#pragma once

#include <expected>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>

#include "base/diagnostic.h"
#include "base/file_source.h"
#include "base/hash.h"
#include "project/seed_file.h"
#include "project/yaml/document.h"

namespace headwater::project {

/// Keeps a project's files and what was parsed from them. A file is only read again once it is known to have
/// changed, and keeps its `SourceFilePtr` while its text stays the same. Any thread may read.
class FileCache {
 public:
  /// `changed` are the paths at which it may differ from the last source.
  void read_from(std::shared_ptr<const FileSource> source, std::span<const std::string> changed);
  const FileSource& source() const { return *source_; }
  const std::shared_ptr<const FileSource>& shared_source() const { return source_; }

  void begin_load(bool may_all_have_changed);
  /// Forgets the files that the load did not ask for.
  void end_load();
  /// Frees the parsed YAML, which a later load then has to parse again.
  void forget_yaml();

  std::expected<SourceFilePtr, Diagnostic> read(std::string_view path);
  std::expected<YamlDocumentPtr, Diagnostic> read_yaml(std::string_view path);
  std::expected<std::shared_ptr<const SeedFile>, Diagnostic> read_seed(std::string_view path,
                                                                       std::string_view delimiter);

  /// Of the text that was last read, or 0 if there is none. It reads nothing.
  Fingerprint fingerprint(std::string_view path);

 private:
  struct Entry {
    SourceFilePtr file;  ///< Null for a seed, whose text can be large.
    YamlDocumentPtr yaml;
    std::shared_ptr<const SeedFile> seed;
    std::string seed_delimiter;
    Fingerprint fingerprint = 0;  ///< Worked out when first asked for, but at once for a seed.
    bool is_current = false;
    bool is_in_use = false;
  };

  Entry find(std::string_view path);
  void keep(std::string_view path, Entry entry);

  std::shared_ptr<const FileSource> source_;
  std::mutex mutex_;
  StringMap<Entry> entries_;
};

}  // namespace headwater::project
