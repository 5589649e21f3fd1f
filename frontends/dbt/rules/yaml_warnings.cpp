// The pages for what dbt passes over in YAML. The loader finds these.

#include "frontends/dbt/load/entries.h"
#include "frontends/dbt/shape/validator.h"
#include "lint/registry.h"

namespace headwater::dbt {
namespace {

const lint::Registration kUnknownKey({
    .rule = shape::kUnknownKey,
    .page =
        {lint::Topic::kMetadata,
         "dbt ignores a key that looks like a slip, or that stands at the wrong level.",
         R"(The setting, or the tests below the key, then have no effect. A custom key is not reported unless it is one letter from a key of
dbt's. Where dbt refuses an unknown key, as in a source, the finding is an `invalid-project`.)",
         {R"(# models/schema.yml
models:
  - name: fees
    colums: [{name: fee, data_tests: [not_null]}])",
          R"(-- models/fees.sql
select 1.5 as fee)"},
         {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, data_tests: [not_null]}])"}},
});

const lint::Registration kDuplicateKey({
    .rule = shape::kDuplicateKey,
    .page = {lint::Topic::kMetadata,
             "A mapping in YAML has one key twice.",
             "Only the last value counts, so the tests or settings below the first are lost.",
             {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, data_tests: [not_null], data_tests: [unique]}])",
              R"(-- models/fees.sql
select 1.5 as fee)"},
             {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, data_tests: [not_null, unique]}])"}},
});

const lint::Registration kStaleEntry({
    .rule = kStaleYamlEntry,
    .page =
        {lint::Topic::kMetadata,
         "A YAML entry describes a model, or another node or a macro, that does not exist.",
         R"(dbt warns, and drops the entry with its config and its tests. While a package is not installed, the entry may be about one of its
nodes, and is only reported if the project has a node of a like name.)",
         {R"(# models/schema.yml
models: [{name: fess}])",
          R"(-- models/fees.sql
select 1.5 as fee)"},
         {R"(# models/schema.yml
models: [{name: fees}])"}},
});

}  // namespace
}  // namespace headwater::dbt
