#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "base/hash.h"
#include "frontends/dbt/project.h"

namespace headwater::dbt {

struct Adapter;
class Macros;

/// What a project has done to one of dbt's own materializations, or to the macro by which that makes its
/// table.
enum class Override : std::uint8_t {
  kNone,
  kKeepsColumns,
  kMayChangeColumns,  ///< It selects from the model's query, or alters the table.
};

/// The overrides are read, and not run: they call more of an adapter than we model.
class Materializations {
 public:
  Materializations(const Project& project, const Adapter& adapter, const Macros& macros);

  Override override_of(std::string_view materialized) const;
  Fingerprint fingerprint() const;

 private:
  std::map<std::string_view, Override> overrides_;
};

}  // namespace headwater::dbt
