// A file of a SQLMesh project: its header, its macros, its audits or its Python.

#include <array>

#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/sample_file.h"

namespace headwater {

void fuzz(std::string_view input) {
  fuzz_one_file(
      {{"config.yaml", "model_defaults: {dialect: duckdb}\nvariables: {staging: stage, sizes: [a, b]}"},
       {"models/base.sql",
        "MODEL (name stage.sales, audits (at_least(column := a))); select 1 as a, 2 as b"}},
      std::to_array<std::string_view>(
          {"models/m.sql", "models/m.sql", "models/m.sql", "audits/a.sql", "models/p.py"}),
      input);
}

}  // namespace headwater
