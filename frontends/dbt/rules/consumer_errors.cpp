// The pages for the findings about tests and the semantic layer, which consumers/ reports.

#include "frontends/dbt/consumers/consumer.h"
#include "lint/registry.h"

namespace headwater::dbt {
namespace {

const lint::Registration kTests({
    .rule = kInvalidTest,
    .page =
        {lint::Topic::kProjects,
         "A generic test or a unit test cannot run as it is declared.",
         R"(The test does not exist, takes other arguments or is listed twice; or a fixture does not fit its model. A fault in a test's
SQL has the rule that it would have in a model.)",
         {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, data_tests: [not_nul]}])",
          R"(-- models/fees.sql
select 1.5 as fee)"},
         {R"(# models/schema.yml
models:
  - name: fees
    columns: [{name: fee, data_tests: [not_null]}])"}},
});

const lint::Registration kMetrics({
    .rule = kInvalidMetric,
    .page =
        {lint::Topic::kProjects,
         "A semantic model, a metric or a saved query breaks a rule of the semantic layer.",
         "It is a warning where dbt builds the project all the same, and only a query for the metric fails.",
         {R"(# models/schema.yml
semantic_models:
  - name: fees
    model: ref('fees')
    entities: [{name: fee, type: primary}])",
          R"(-- models/fees.sql
select 1 as fee)"},
         {R"(-- models/metricflow_time_spine.sql
select date '2024-01-01' as date_day)"}},
});

}  // namespace
}  // namespace headwater::dbt
