#include "frontends/dbt/scripts/fragments.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/config_places.h"
#include "frontends/dbt/render/relation.h"
#include "frontends/dbt/scripts/hook_runner.h"
#include "semantic/dialect.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt {
namespace {

using engine::Finding;

constexpr Certainty kFreshness{.doubt = "`dbt source freshness` fails on this"};

void declare_arguments(const Site& site, engine::Session& session) {
  if (!site.node().properties.file) session.hidden_variables = UnknownReason::kUnknownFunction;
  const Json* const arguments = find_member(*site.node().details, "arguments");
  if (arguments == nullptr) return;
  for (const Json& argument : *arguments) {
    const std::string name = text_member(argument, "name").value_or("");
    if (has_hole(name)) session.hidden_variables = first_hole(name);
    session.variables[Name(name).lower()] =
        semantic::parse_type(*site.project().dialect, text_member(argument, "data_type").value_or(""));
  }
}

/// The body is a query or an expression, depending on the engine.
std::vector<Finding> check_body(const Site& site, const Rendered& body) {
  const std::vector<Lexeme> tokens = tokens_of(body.text, site.project().dialect->syntax());
  std::vector<Finding> findings;
  if (tokens.empty()) return findings;
  Connection connection(site);
  declare_arguments(site, connection.declare());
  const bool is_statement =
      is_query_or_change(tokens) || tokens.front().is("from") || tokens.front().is("values");
  connection.run_part(body, tokens.front().span.to(tokens.back().span), is_statement ? "" : "select ", "", {},
                      findings);
  // Some engines type the body only when it is called, and some let it qualify an argument.
  for (Finding& finding : findings) {
    const Diagnostic& diagnostic = finding.diagnostic;
    if (diagnostic.rule != rules::kSyntaxError && !diagnostic.message.starts_with("no column"))
      doubt_errors({&finding, 1}, "the engine may only refuse this when the function is called");
  }
  return findings;
}

}  // namespace

void bind_over_own_table(const Site& site, const semantic::SchemaPtr& schema, const std::string& expression,
                         bool is_condition, const Certainty& certainty, std::vector<Finding>& findings) {
  const std::string table = relation_text(
      site.adapter(), relation_fields(site.manifest.library(), &site.node(), site.discovery().path));
  const SourceFilePtr file = make_source_file("", expression);
  Rendered text;
  text.text = file->text();
  text.map = SourceMap::identity({file, file->whole()});
  text.own_schema = schema;
  text.relations = {{table, site.entry.id()}};
  Connection(site).run_part(text, file->whole(),
                            is_condition ? formatted("select 1 from {} where ", table) : "select max(",
                            is_condition ? "" : formatted(") from {}", table), certainty, findings);
}

void check_freshness(const Site& site, engine::UnitResult& result) {
  const Json* const sql = find_member(*site.node().details, "freshness_sql");
  if (sql == nullptr || !result.schema) return;
  std::vector<Finding> findings;
  if (const std::optional<std::string> query = text_member(*sql, "loaded_at_query")) {
    RenderedHook rendered = render_hook(site.manifest, site.entry, *query, result.schema, site.view);
    if (!rendered.stop)
      findings = Connection(site).run(std::make_shared<const Rendered>(std::move(rendered.sql)), kFreshness);
  } else if (const std::optional<std::string> field = text_member(*sql, "loaded_at_field")) {
    bind_over_own_table(site, result.schema, *field, false, kFreshness, findings);
    if (const std::optional<std::string> filter = text_member(*sql, "filter"))
      bind_over_own_table(site, result.schema, *filter, true, kFreshness, findings);
  }
  for (Finding& finding : findings) {
    // How it is written is not worth a word.
    Diagnostic& diagnostic = finding.diagnostic;
    if (!std::ranges::contains(diagnostic.related, kFreshness.doubt, &Diagnostic::Related::message)) continue;
    diagnostic.location = place_in_file(site.project(), site.node(), {}, diagnostic.location);
    std::erase_if(diagnostic.related, [](const Diagnostic::Related& note) {
      return note.location.file && !is_in_user_file(note.location);
    });
    result.findings.push_back(std::move(finding));
  }
}

void check_function(const Site& site, engine::UnitResult& result) {
  if (site.node().language != Language::kSql || !site.discovery().sql.file) return;
  const engine::Variant variant = render(site.manifest, site.entry, nullptr, site.discovery().now, site.view);
  engine::append(result.findings, variant.diagnostics);
  if (variant.stop || text_member(site.config(), "type").value_or("scalar") != "scalar") return;
  std::ranges::move(check_body(site, static_cast<const Rendered&>(*variant.rendering)),
                    std::back_inserter(result.findings));
}

}  // namespace headwater::dbt
