#include "frontends/dbt/scripts/header.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/node_schemas.h"
#include "frontends/dbt/render/adapter.h"
#include "semantic/dialect.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt {
namespace {

/// The variable is declared along with the temporary table that holds the new rows, so only where an
/// incremental run makes one.
bool makes_temporary_table(const Json& config, const Json& partition_by) {
  const std::string strategy = text_member(config, "incremental_strategy").value_or("merge");
  if (text_member(config, "on_schema_change").value_or("ignore") != "ignore") return true;
  const Json* const listed = find_member(config, "partitions");
  const bool is_static = listed != nullptr && listed->is_array() && !listed->empty();
  return strategy != "merge" && (!is_static || find_member(partition_by, "copy_partitions") != nullptr);
}

/// Nothing where the adapter does not declare it.
std::optional<semantic::Type> max_partition_type(const Site& site) {
  // An ephemeral model becomes a part of those that read it.
  if (site.discovery().is_ephemeral() || !is_standard_materialization(site.discovery().materialized))
    return semantic::Type::unknown(UnknownReason::kUnsupported);
  const Json* const partition_by = find_member(site.config(), "partition_by");
  if (site.discovery().materialized != "incremental" || partition_by == nullptr ||
      !makes_temporary_table(site.config(), *partition_by))
    return std::nullopt;
  if (!partition_by->is_object()) return semantic::Type::unknown(UnknownReason::kUnsetVariable);
  std::string type = to_lower(text_member(*partition_by, "data_type").value_or("date"));
  if (type != "date" && flag_member(*partition_by, "time_ingestion_partitioning").value_or(false))
    type = "timestamp";
  return semantic::parse_type(*site.project().dialect, type);
}

void declare_max_partition(const Site& site, const Rendered& model, Connection& connection) {
  const std::string& variable = site.adapter().scripts.max_partition_variable;
  if (variable.empty() || !model.text.contains(variable)) return;
  if (const std::optional<semantic::Type> type = max_partition_type(site))
    connection.declare().variables[Name(variable)] = *type;
}

/// DuckDB makes a macro of such a model, whose query can use the parameters.
void declare_parameters(const Site& site, Connection& connection) {
  if (site.discovery().materialized != "table_function") return;
  for (const std::string& listed : text_list_member(site.config(), "parameters")) {
    if (has_hole(listed)) connection.declare().hidden_variables = first_hole(listed);
    for (const std::string_view parameter : split(listed, ',')) {
      const std::string_view text = trim(parameter);
      connection.declare().variables[Name(word_at(text, 0).in(text)).lower()] =
          semantic::Type::unknown(UnknownReason::kUnsupported);
    }
  }
}

/// Null if the model has none. One in the config is not rendered again.
RenderedPtr header_of(const Site& site, const Rendered& model) {
  if (model.header) return script_of(model, *model.header);
  const std::optional<std::string> text = text_member(site.config(), "sql_header");
  if (!text) return nullptr;
  const SourceFilePtr file = make_source_file("", *text);
  return script_of(model, {std::string(file->text()), SourceMap::identity({file, file->whole()})});
}

/// The reason of a hole that may stand for whole statements.
std::optional<UnknownReason> hidden_statement(Tokens tokens) {
  for (const Lexeme& token : tokens) {
    const bool starts_statement = &token == tokens.data() || (&token - 1)->is(";");
    if (starts_statement && has_hole(token.text)) return first_hole(token.text);
  }
  return std::nullopt;
}

}  // namespace

std::vector<engine::Finding> run_header(const Site& site, const Rendered& model, Connection& connection,
                                        Certainty certainty) {
  declare_max_partition(site, model, connection);
  declare_parameters(site, connection);
  const RenderedPtr header = header_of(site, model);
  if (!header) return {};
  const Adapter::Scripts& adapter = site.adapter().scripts;
  std::vector<engine::Finding> findings = connection.run(header, certainty);

  const std::vector<Lexeme> tokens = tokens_of(header->text, site.project().dialect->syntax());
  if (const std::optional<UnknownReason> hole = hidden_statement(tokens)) {
    if (adapter.header_may_declare_variables) connection.declare().hidden_variables = hole;
  } else if (findings.empty() && !tokens.empty() && !tokens.back().is(";") && !has_hole(tokens.back().text)) {
    findings.push_back(
        engine::locate({rules::kSyntaxError, tokens.back().span,
                        "`sql_header` must end with `;`, since the model's statement follows it"},
                       header->map));
  }
  const Name materialized = site.discovery().materialized;
  const bool is_run = adapter.runs_header && (materialized == "view" || materialized == "table" ||
                                              materialized == "incremental" || materialized == "snapshot");
  if (!is_run) findings.clear();
  return findings;
}

}  // namespace headwater::dbt
