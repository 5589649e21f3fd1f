#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/file_source.h"
#include "base/hash.h"
#include "semantic/environment.h"

namespace headwater::project {

/// The headers of the CSV files that a project's SQL reads. Each file is read once, when it is first asked
/// for. Any thread may ask.
class CsvFiles {
 public:
  explicit CsvFiles(std::shared_ptr<const FileSource> source) : source_(std::move(source)) {}

  /// `path` is as SQL gives it. Null unless it names one file that the project may read, of which any reader
  /// would take the first line for the header.
  const semantic::CsvHeader* header_of(std::string_view path) const;
  Fingerprint fingerprint(std::string_view path) const;

 private:
  std::shared_ptr<const FileSource> source_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, std::optional<semantic::CsvHeader>, std::less<>> headers_;
};

}  // namespace headwater::project
