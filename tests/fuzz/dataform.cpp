// A file of a Dataform project: its SQLX, its JavaScript or its YAML.

#include <array>

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sample_file.h"

namespace headwater {

void fuzz(std::string_view input) {
  fuzz_one_file(
      {{"workflow_settings.yaml", "defaultProject: p\ndefaultDataset: d"},
       {"definitions/tickets.sqlx", "config { type: 'table' } select 1 as a, 2 as b"}},
      std::to_array<std::string_view>({"definitions/m.sqlx", "definitions/m.sqlx", "definitions/m.sqlx",
                                       "definitions/m.js", "definitions/actions.yaml"}),
      input);
}

}  // namespace headwater
