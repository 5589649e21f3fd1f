#pragma once

#include <string_view>

namespace headwater::dbt::shape {

/// A kind of text, which the shapes write as `<name>`.
struct Format {
  std::string_view name;
  std::string_view description;  ///< As in "it takes ...". Empty for one that is not worth suggesting.
  /// Null where only the project can tell, as it can whether a materialization is defined.
  bool (*accepts)(std::string_view text) = nullptr;
};

/// Null if there is none of that name.
const Format* find_format(std::string_view name);

}  // namespace headwater::dbt::shape
