#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/hash.h"
#include "base/name.h"

namespace headwater::lineage {

/// One thing besides its query that decides what a relation is: a setting, a hook, a function that it calls.
struct Aspect {
  /// What follows when it differs between two versions.
  enum class Effect : std::uint8_t {
    kStorage,   ///< The relation is stored otherwise, and its readers see the same.
    kRows,      ///< Its readers may see other rows, or have to be built again.
    kUnknown,   ///< We cannot tell.
    kPromise,   ///< Others rely on it, so changing or dropping it is breaking.
    kCatchAll,  ///< Like `kRows`, but it also covers the columns. So it is only told if nothing else differs.
  };

  static constexpr std::string_view kMaterialized = "materialized";

  std::string name;  ///< It pairs the two versions: "materialized", "post-hook".
  std::string text;  ///< For people. It may be empty, and may stay the same while `meaning` changes.
  Fingerprint meaning = 0;
  Effect effect = Effect::kStorage;
  bool names_columns = false;  ///< The words of `text` may be the relation's columns.
  bool shapes_table = false;   ///< A table that is kept from run to run has to be made anew when it changes.
};

/// How a relation is built, as far as comparing two versions needs to know.
struct Setup {
  /// Why a table that is kept from run to run has to be made anew, after each kind of change. A reason is
  /// empty if the next run copes.
  struct Refresh {
    std::string_view added_column;
    std::string_view removed_column;
    std::string_view retyped_column;
    std::string_view other_values;
  };

  std::vector<Aspect> aspects;
  Refresh refresh;
  bool is_public = false;  ///< Other projects may read any of its columns.
  /// Set for a relation that was not followed in full. It is equal if only layout and comments differ.
  Fingerprint wording = 0;
};

/// By a relation's id. An id that is no relation's stands for some other part of the project, and has the
/// form `kind.name`, as in `package.dbt_utils`. What a change to such a part does is never known.
using Setups = std::unordered_map<Name, Setup>;

}  // namespace headwater::lineage
