#pragma once

#include <optional>
#include <vector>

#include "base/diagnostic.h"
#include "base/source_file.h"
#include "frontends/dbt/vocabulary.h"
#include "project/json.h"
#include "project/node.h"

namespace headwater::dbt {

/// What dbt learns of a Python model without running it.
struct PythonCalls {
  std::vector<Reference> references;
  JsonPtr config = empty_object();
};

/// Finds the calls of `dbt.ref`, `dbt.source` and `dbt.config`, whose arguments dbt requires to be literals.
PythonCalls find_python_calls(const SourceFilePtr& file);

/// Why dbt would not take the file for a model: it needs one function `model(dbt, session)`, and no Jinja.
std::optional<Diagnostic> refuse_python_model(const SourceFilePtr& file);

/// Reads `ref('orders')` or `source('shop', 'orders')`, as YAML has them. Nothing for any other text.
std::optional<Reference> parse_reference(std::string_view text, const Location& location);

/// For a text that dbt renders as an expression and that `parse_reference` does not read: why it fails, if it
/// surely does. One like `ref(var('name'))` may well work.
std::optional<Diagnostic> refuse_call(std::string_view text, const Location& location);

}  // namespace headwater::dbt
