#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "cli/command.h"

namespace headwater::cli {

/// The findings that a project had when it took headwater on, so that only new ones fail. It holds no line
/// numbers, so it survives lines moving.
class Baseline {
 public:
  static Result<Baseline> read(const std::string& path);
  /// Replaces the file at once.
  static Result<void> write(const std::string& path, std::span<const Diagnostic> findings);

  /// Takes out one finding for each entry.
  void remove_from(std::vector<Diagnostic>& findings) const;
  std::size_t size() const { return entries_.size(); }

 private:
  struct Entry {
    std::string file;
    std::string rule;
    std::string message;
    std::string code;  ///< Of its line. It tells which of several like findings is the new one.

    static Entry of(const Diagnostic& finding);
    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  std::vector<Entry> entries_;
};

}  // namespace headwater::cli
