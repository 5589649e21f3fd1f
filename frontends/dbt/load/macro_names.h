#pragma once

#include <atomic>
#include <mutex>
#include <string>
#include <unordered_set>
#include <vector>

#include "frontends/dbt/project.h"
#include "project/file_cache.h"

namespace headwater::dbt {

/// The names by which YAML could call a macro. Few projects ask, so the files are only read for it then.
class MacroNames {
 public:
  void add_file(std::string path) { paths_.push_back(std::move(path)); }

  /// Whether a macro or a package has this name, or a package that is not installed may. Any thread may ask.
  bool contains(Name name, const Project& project, FileCache& files) const;
  /// From then on, an edit of a macro may change what YAML means.
  bool was_asked() const { return was_asked_; }

 private:
  std::vector<std::string> paths_;
  mutable std::atomic<bool> was_asked_ = false;
  mutable std::once_flag read_;
  mutable std::unordered_set<Name> names_;
};

}  // namespace headwater::dbt
