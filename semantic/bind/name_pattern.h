#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

struct pcre2_real_code_8;

namespace headwater::semantic::binder {

/// A pattern that picks columns by their names.
class NamePattern {
 public:
  /// It may match anywhere in a name. Gives nothing if it is malformed.
  static std::optional<NamePattern> regex(std::string_view pattern);
  static std::optional<NamePattern> like(std::string_view pattern, bool ignores_case);

  bool matches(std::string_view name) const { return !groups(name).empty(); }
  /// The match and what its groups captured, or nothing.
  std::vector<std::string_view> groups(std::string_view name) const;

 private:
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace headwater::semantic::binder
