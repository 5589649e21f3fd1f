#include "frontends/sqlmesh/audits.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "parser/parse.h"
#include "semantic/dialect.h"

namespace headwater::sqlmesh {
namespace {

constexpr std::string_view kBuiltinAudits =
    "accepted_range accepted_values at_least_one chi_square forall kl_divergence match_like_pattern_list "
    "match_regex_pattern_list "
    "mean_in_range mutually_exclusive_ranges not_accepted_values not_constant not_empty_string "
    "not_match_like_pattern_list "
    "not_match_regex_pattern_list not_null not_null_proportion number_of_rows sequential_values "
    "stddev_in_range string_length_between "
    "string_length_equal unique_combination_of_columns unique_values valid_email valid_http_method valid_url "
    "valid_uuid z_score";
constexpr std::string_view kNonBlocking = "_non_blocking";

/// One use of an audit.
struct AuditCall {
  std::string name;
  Location place;
  std::map<std::string, Tokens> arguments;
};

void add_builtin_audit(actions::Action& model, const AuditCall& call, bool is_blocking) {
  const auto blocking = call.arguments.find("blocking");
  const bool holds_for_all = is_blocking && !call.arguments.contains("condition") &&
                             (blocking == call.arguments.end() || text_of(blocking->second) == "true");
  for (const auto& [key, value] : call.arguments) {
    if (!key.contains("column") && key != "condition" && key != "criteria") continue;
    const std::vector<Name> columns = check_list(model, value, "for its audit", true);
    if (!holds_for_all) continue;
    if (call.name == "unique_combination_of_columns") model.add_key(columns);
    for (const Name column : columns) {
      if (call.name == "unique_values") model.add_key({column});
      if (call.name == "not_null") model.note_for(column).not_null = true;
    }
  }
}

void add_own_audit(actions::Action& model, const AuditCall& call, const Audit& audit, Expander& expander) {
  Expander inner = expander;
  const Tokens header = tokenize(audit.header.code, expander.dialect().syntax());
  const Properties properties = Properties::read(header).value_or(Properties());
  for (const TokenSpan entry : items_of(properties["defaults"])) {
    const auto [name, value] = named_value(entry, entry.size() > 1 ? entry[1].text : "");
    inner.set_variable(name, value);
  }
  for (const auto& [name, value] : call.arguments) inner.set_variable(name, value);
  for (const Statement& definition : audit.definitions) inner.render(definition, call.place);
  engine::RenderingPtr text = inner.render(audit.query, call.place, Name(call.name));
  expander.diagnostics = std::move(inner.diagnostics);
  expander.unset_variables = std::move(inner.unset_variables);
  // One that is written for another dialect is transpiled on its own.
  const TokenSpan dialect = properties["dialect"];
  if (!inner.stop && (dialect.empty() || dialect_named(name_of(dialect)) == model.dialect))
    model.scripts.push_back({.text = std::move(text), .only_reads = true});
}

void add_audit(actions::Action& model, AuditCall call, const Audits& own, Expander& expander) {
  const Library& library = expander.library();
  SpellingSuggester suggester(call.name);
  for (const Audits* const audits : {&own, &library.audits}) {
    if (const auto found = audits->find(call.name); found != audits->end())
      return add_own_audit(model, call, found->second, expander);
    for (const auto& [name, audit] : *audits) suggester.offer(name);
  }
  const bool is_blocking = !call.name.ends_with(kNonBlocking);
  if (!is_blocking) call.name.resize(call.name.size() - kNonBlocking.size());
  const std::vector<std::string_view> builtin = split_words(kBuiltinAudits);
  if (std::ranges::contains(builtin, call.name)) return add_builtin_audit(model, call, is_blocking);
  for (const std::string_view name : builtin) suggester.offer(name);
  if (!library.may_lack_audits && !has_hole(call.name))
    model.diagnostics.push_back(
        {rules::kUnknownRef, call.place, formatted("there is no audit `{}`", call.name), suggester.help()});
}

}  // namespace

Audits take_audits(std::vector<Statement>& statements, const parser::Syntax& syntax,
                   std::vector<Diagnostic>& diagnostics) {
  Audits audits;
  std::vector<Statement> others;
  for (auto statement = statements.begin(); statement != statements.end(); ++statement) {
    if (statement->kind != Statement::Kind::kAudit) {
      others.push_back(*statement);
      continue;
    }
    const Tokens header = tokenize(statement->code, syntax);
    const std::expected<Properties, Diagnostic> properties = Properties::read(header);
    const auto is_query = [](const Statement& next) { return next.kind != Statement::Kind::kOther; };
    const auto query = std::find_if(statement + 1, statements.end(), is_query);
    const bool has_query = query != statements.end() && query->kind != Statement::Kind::kAudit;
    if (!properties || (*properties)["name"].empty() || !has_query) {
      diagnostics.push_back(properties ? header_error(header.front().place,
                                                      "an audit needs a `name`, and a query after its block")
                                       : properties.error());
    } else {
      audits.emplace(to_lower(name_of((*properties)["name"])),
                     Audit{*statement, {statement + 1, query}, *query});
    }
    if (has_query) statement = query;
  }
  statements = std::move(others);
  return audits;
}

void add_audits(actions::Action& model, TokenSpan list, const Audits& own, Expander& expander) {
  for (const TokenSpan written : items_of(list)) {
    if (written.front().text.starts_with('@')) continue;
    AuditCall call{to_lower(written.front().content()), written.front().place};
    for (const TokenSpan argument : items_of(written.subspan(1))) {
      const auto [name, value] =
          named_value(argument, argument.size() > 1 && argument[1].is("=") ? "=" : ":=");
      if (!name.empty()) call.arguments[name] = expander.expand(value);
    }
    add_audit(model, std::move(call), own, expander);
  }
}

std::optional<actions::Action> standalone_audit(const std::string& name, const Audit& audit,
                                                const LibraryPtr& library) {
  const Tokens header = tokenize(audit.header.code, library->config.dialect->syntax());
  const Properties properties = Properties::read(header).value_or(Properties());
  const semantic::Dialect* const dialect =
      properties["dialect"].empty() ? library->config.dialect : dialect_named(name_of(properties["dialect"]));
  if (to_lower(text_of(properties["standalone"])) != "true" || dialect == nullptr) return std::nullopt;
  actions::Action action{.id = Name("audit." + name),
                         .name = Name(name),
                         .kind = lineage::RelationKind::kTest,
                         .location = place_of(properties["name"]),
                         .dialect = dialect};
  Expander expander(library, *dialect);
  for (const Statement& definition : audit.definitions) expander.render(definition);
  action.queries = {expander.render(audit.query)};
  finish_action(action, expander);
  return action;
}

std::vector<Name> check_list(actions::Action& model, TokenSpan list, std::string_view purpose,
                             bool is_fatal) {
  if (list.empty()) return {};
  const Location place = list.front().place.file == model.location.file ? place_of(list) : model.location;
  actions::ColumnCheck check(place);
  std::vector<Name> names;
  const std::vector<TokenSpan> items = items_of(list);
  for (TokenSpan item : items) {
    // A key may be given an alias, by which other models refer to it.
    if (item.size() > 2 && item[item.size() - 2].is("as")) item = item.first(item.size() - 2);
    if (item.front().is("*")) continue;
    write_tokens(item, place, check.next_item());
    if (item.size() == 1 && item.front().is_name()) names.emplace_back(item.front().content());
  }
  std::move(check).add_to(model, purpose, is_fatal);
  return names.size() == items.size() ? names : std::vector<Name>();
}

void finish_action(actions::Action& action, Expander& expander) {
  std::ranges::move(expander.diagnostics, std::back_inserter(action.diagnostics));
  action.unset_variables = std::move(expander.unset_variables);
  if (!action.stop) action.stop = std::move(expander.stop);
  action.text_fingerprint =
      combine(fingerprint_of(action.location.file->text()), expander.library().fingerprint);
  const Config& config = expander.library().config;
  action.is_for_other_engine =
      dialect_named(config.engine.empty() ? config.dialect->name() : config.engine) != action.dialect;
  actions::follow_statements(action);
  if (action.queries.empty()) return;

  const engine::Rendering& query = *action.queries.front();
  const parser::Script script = parser::parse(query.text, action.dialect->syntax());
  for (const ast::Statement* const statement : script.statements) {
    for (const semantic::ObjectName& table :
         semantic::summarize(*statement, query.text, *action.dialect).tables)
      action.dependencies.push_back(
          {project::qualified_name(table.parts), query.map.origin_of(table.span).location});
  }
}

}  // namespace headwater::sqlmesh
