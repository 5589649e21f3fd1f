#include "frontends/dbt/scripts/connection.h"

#include <algorithm>

#include "base/format.h"
#include "base/spelling.h"
#include "base/words.h"
#include "engine/bind_variant.h"
#include "engine/schemas.h"
#include "engine/unit_environment.h"
#include "frontends/dbt/scripts/column_changes.h"
#include "parser/ast_statement.h"
#include "parser/parse.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/type_names.h"

namespace headwater::dbt {
namespace {

using engine::Finding;
using semantic::ObjectName;
using semantic::SchemaPtr;

constexpr std::string_view kStaleNote =
    "this is an error unless an earlier build has left the table with other columns";

/// What is safe to assume of a table that may or may not have been changed.
SchemaPtr perhaps_changed(const SchemaPtr& before, const SchemaPtr& after) {
  if (!before) return semantic::open_schema(UnknownReason::kWarehouseCall);
  if (before->columns == after->columns) return before;
  semantic::Schema either = *engine::either_schema(before, after);
  either.open = before->open.value_or(UnknownReason::kWarehouseCall);
  return std::make_shared<const semantic::Schema>(std::move(either));
}

/// Scripts use the warehouse's own tables and functions far more than models do, so a name that the project
/// lacks is only worth a word if it is close to a known one.
bool is_about_foreign_name(const Finding& finding) {
  const Diagnostic& diagnostic = finding.diagnostic;
  return (diagnostic.rule == rules::kUnknownTable || diagnostic.rule == rules::kUnknownFunction) &&
         !diagnostic.help.starts_with("did you mean");
}

}  // namespace

/// One script on its way through the connection.
class Connection::Run {
 public:
  Run(Connection& connection, RenderedPtr script, const Certainty& certainty)
      : connection_(connection),
        site_(connection.site_),
        script_(std::move(script)),
        certainty_(certainty),
        unit_(site_.manifest.index_of(site_.entry)),
        environment_(site_.project(), site_.plan, unit_, *site_.node().definition.file, *script_,
                     &connection.session_, site_.view) {}

  /// Gives the columns of the last statement that was bound, or null.
  SchemaPtr run(std::vector<Finding>& findings) {
    const std::string_view text = script_->text;
    const parser::Script parsed = parser::parse(text, dialect().syntax());
    const std::vector<Lexeme> tokens = tokens_of(text, dialect().syntax());

    for (std::size_t at = 0; at < parsed.statements.size(); ++at) {
      const ast::Statement& statement = *parsed.statements[at];
      const bool is_last = at + 1 == parsed.statements.size();
      const std::size_t next = is_last ? text.size() + 1 : parsed.statements[at + 1]->span.begin;
      const auto problem = std::ranges::find_if(parsed.problems, [&](const Problem& each) {
        return statement.span.begin <= each.span.begin && each.span.begin < next;
      });
      tokens_ = lexemes_in(tokens, statement.span);
      if (tokens_.empty()) continue;
      text_ = statement.span.in(text);
      reads_stale_table_ = false;
      run_statement(statement, problem == parsed.problems.end() ? nullptr : &*problem);

      if (reads_stale_table_ || !certainty_.doubt.empty())
        doubt_errors(findings_, certainty_.doubt.empty() ? kStaleNote : certainty_.doubt);
      std::ranges::move(std::exchange(findings_, {}), std::back_inserter(findings));
    }
    return result_;
  }

 private:
  const semantic::Dialect& dialect() const { return *site_.project().dialect; }
  void report(const Problem& problem) { findings_.push_back(engine::locate(problem, script_->map)); }

  void run_statement(const ast::Statement& statement, const Problem* syntax_error) {
    if (const std::optional<NamedColumns> named = named_columns(tokens_)) check_named_columns(*named);
    if (const std::optional<Problem> problem = has_hole(text_) ? std::nullopt : broken_create(tokens_)) {
      report(*problem);
    } else if (syntax_error != nullptr) {
      report_syntax_error(*syntax_error);
      pass_over();
    } else if (statement.kind == ast::StatementKind::kUnfollowed) {
      const std::optional<VariableDeclaration> declaration = as_declaration(tokens_);
      declaration ? declare_variables(*declaration) : pass_over();
    } else if (statement.kind == ast::StatementKind::kSkipped) {
      if (alters_columns(text_)) doubt_named_tables();
    } else if (const auto* const alter = statement.as<ast::AlterTable>()) {
      run_alter(*alter);
    } else {
      run_bound(statement);
    }
  }

  void report_syntax_error(const Problem& problem) {
    if (has_hole(text_)) return;
    if (is_query_or_change(tokens_)) return report(problem);
    if (problem.span != tokens_.front().span && !tokens_.front().is("insert")) return;
    if (const std::optional<Problem> misspelt = misspelt_start(tokens_)) report(*misspelt);
  }

  /// A procedure may do anything to a table whose name it is given, but the engine's own ones do not.
  void pass_over() {
    const bool is_call =
        tokens_.size() > 1 && tokens_[0].is("call") && !to_lower(tokens_[1].text).starts_with("system");
    if (may_change_columns(text_)) {
      doubt_named_tables();
    } else if (is_call) {
      connection_.declare().doubt_tables_in(text_, UnknownReason::kUnsupported);
    }
  }

  void doubt_named_tables() {
    const std::optional<UnknownReason> hole = first_hole(text_);
    connection_.declare().doubt_tables_in(text_, hole.value_or(UnknownReason::kUnsupported));
    // The name follows `alter table`, and may be the node's own.
    if (hole && tokens_.size() > 2 && has_hole(tokens_[2].text)) connection_.doubt_own_table(*hole);
  }

  /// Notes that the statement depends on the table's columns.
  void note_read(const ObjectName& name, const semantic::TableAnswer& answer) {
    const ManifestNode* const node = site_.manifest.find(answer.id);
    if (node == nullptr) return;
    const bool is_own = node == &site_.entry;
    connection_.has_read_own_table_ |= is_own;
    const bool is_stale = certainty_.stale == Certainty::Stale::kAll
                              ? node->node->kind != NodeKind::kSource
                              : is_own && certainty_.stale == Certainty::Stale::kOwnTable;
    reads_stale_table_ |= is_stale && answer.schema && !answer.schema->columns.empty();
    // An operation is compiled as a model is, and so gets the CTE.
    if (node->discovery->is_ephemeral() && !is_own && site_.node().kind != NodeKind::kOperation) {
      report({.rule = rules::kInvalidQuery,
              .span = name.span,
              .message = formatted("`{}` is ephemeral, so only a model's own query can read it",
                                   node->node->name.text()),
              .help = "make it a view"});
    }
  }

  void check_named_columns(const NamedColumns& named) {
    ObjectName name{.span = named.table.front().span.to(named.table.back().span)};
    for (const Lexeme& part : named.table) {
      if (part.is_name())
        name.parts.push_back(
            dialect().names().stored(Name(part.text), part.kind == Lexeme::Kind::kQuotedName));
    }
    const semantic::TableAnswer table = environment_.find_table(name);
    note_read(name, table);
    if (!table.schema || table.schema->open || table.schema->may_be_stale()) return;
    for (const Lexeme& column : named.columns) {
      const Name wanted = Name(column.text).lower();
      if (has_hole(column.text) || engine::position_of(*table.schema, wanted) ||
          std::ranges::contains(table.schema->excused, wanted, &Name::lower))
        continue;
      SpellingSuggester suggester(column.text);
      for (const semantic::Column& known : table.schema->columns) suggester.offer(known.name.lower().text());
      report({rules::kUnknownColumn, column.span,
              formatted("no column `{}` in `{}`", column.text, named.table.back().text), suggester.help()});
    }
  }

  void declare_variables(const VariableDeclaration& declaration) {
    semantic::Type type = semantic::Type::unknown(UnknownReason::kUnsupported);
    if (!declaration.value.empty()) {
      const SchemaPtr value =
          connection_.run_part(*script_, declaration.value, "select ", "", certainty_, findings_);
      if (value && value->columns.size() == 1) type = value->columns.front().type.nullable();
    }
    if (!declaration.type.empty()) type = semantic::parse_type(dialect(), declaration.type.in(script_->text));
    for (const Lexeme& name : declaration.names) {
      if (const std::optional<UnknownReason> hole = first_hole(name.text)) {
        connection_.declare().hidden_variables = hole;
      } else if (name.is_name()) {
        connection_.declare().variables[Name(name.text).lower()] = type;
      }
    }
  }

  engine::BoundSql bind(const ast::Statement& statement) {
    engine::Unit unit = site_.plan.units[unit_];
    unit.role = engine::Role::kStatement;
    const engine::Variant variant{.rendering = script_, .statement = &statement};
    engine::BoundVariant bound = engine::bind_variant({site_.project()}, unit, variant, environment_);
    std::erase_if(bound.findings, is_about_foreign_name);
    std::ranges::move(bound.findings, std::back_inserter(findings_));
    engine::BoundSql& sql = bound.statements.front();
    for (const auto& [name, answer] : sql.lookups) note_read(name, answer);
    result_ = sql.statement->schema;
    return std::move(sql);
  }

  void run_alter(const ast::AlterTable& alter) {
    const ast::AlterKind first = alter.actions.front().kind;
    // The grammar takes some of the things that engines add to a table, or drop from it, for columns.
    if ((first == ast::AlterKind::kAddColumn || first == ast::AlterKind::kDropColumn) &&
        !may_alter_columns(text_))
      return;
    const auto is_unclear = [](const ast::AlterAction& action) {
      return action.kind == ast::AlterKind::kRenameTable || action.column.name.hole ||
             std::ranges::any_of(action.new_name,
                                 [](const ast::Identifier& part) { return part.hole.has_value(); });
    };
    const auto is_hole = [](const ast::Identifier& part) { return part.hole.has_value(); };
    const engine::BoundSql sql = bind(alter);
    if (sql.lookups.empty() || std::ranges::any_of(alter.actions, is_unclear) ||
        std::ranges::any_of(alter.name, is_hole))
      return doubt_named_tables();

    const auto& [name, table] = sql.lookups.front();
    const bool is_node = site_.manifest.find(table.id) != nullptr;
    if (!table.schema || (!is_node && !connection_.session_.has_created(name))) return doubt_named_tables();
    if (table.id == site_.entry.id()) check_added_columns(alter, *table.schema);
    semantic::Schema altered = *sql.statement->schema;
    altered.origin = table.schema->origin;
    set_table(name, is_node ? table.id : Name(), table.schema,
              std::make_shared<const semantic::Schema>(std::move(altered)));
  }

  /// Only a column of the model's own query is certain to be there already.
  void check_added_columns(const ast::AlterTable& alter, const semantic::Schema& table) {
    for (const ast::AlterAction& action : alter.actions) {
      if (action.kind != ast::AlterKind::kAddColumn) return;
      const ast::Identifier& name = action.column.name;
      const Name stored = dialect().names().stored(name.name, name.quoted);
      const auto has_it = [&](const semantic::Schema& schema) {
        return std::ranges::contains(schema.columns, stored, &semantic::Column::name);
      };
      if (!find_word(text_, "exists").empty() || !script_->own_schema || !has_it(*script_->own_schema) ||
          !has_it(table) || table.may_be_stale())
        continue;
      report({rules::kDuplicateColumn, name.span,
              formatted("the table already has a column `{}`", name.name.text()),
              "add it with `if not exists`"});
    }
  }

  void run_bound(const ast::Statement& statement) {
    const engine::BoundSql sql = bind(statement);
    if (statement.kind != ast::StatementKind::kCreateTable && !sql.statement->function) return;
    const semantic::StatementSummary summary = semantic::summarize(statement, script_->text, dialect());
    if (!summary.target) return;
    const ObjectName& name = *summary.target;
    if (sql.statement->function) {
      return connection_.declare().functions.add(dialect(), project::qualified_name(name.parts), Name(),
                                                 *sql.statement->function, 0);
    }
    if (std::ranges::any_of(name.parts, has_hole, &Name::text)) {
      if (!summary.temporary)
        connection_.declare().doubt_tables_in(name.span.in(script_->text),
                                              *first_hole(project::dotted(name.parts)));
      return;
    }
    // With IF NOT EXISTS, an older table of that name stays as it is.
    const bool may_exist =
        !find_word(script_->text, {statement.span.begin, name.span.begin}, "exists").empty();
    create_table(name, summary.temporary,
                 may_exist ? semantic::open_schema(UnknownReason::kWarehouseCall) : sql.statement->schema);
  }

  void create_table(const ObjectName& name, bool is_temporary, const SchemaPtr& schema) {
    const semantic::TableAnswer known = environment_.find_table(name);
    if (is_temporary || site_.manifest.find(known.id) == nullptr)
      return set_table(name, Name(), nullptr, schema);
    // A bare name lies in the connection's default schema, which may or may not be the node's.
    set_table(name, known.id, known.schema,
              name.parts.size() > 1 ? schema : perhaps_changed(known.schema, schema));
  }

  void set_table(const ObjectName& name, Name id, const SchemaPtr& before, const SchemaPtr& after) {
    connection_.declare().set_table(name, id,
                                    certainty_.always_runs ? after : perhaps_changed(before, after));
  }

  Connection& connection_;
  const Site& site_;
  RenderedPtr script_;
  const Certainty& certainty_;
  NodeIndex unit_;
  engine::UnitEnvironment environment_;
  SchemaPtr result_;

  // Of the statement that is being run.
  Tokens tokens_;
  std::string_view text_;
  bool reads_stale_table_ = false;
  std::vector<Finding> findings_;
};

Connection::Connection(const Site& site, engine::Session session)
    : site_(site), session_(std::move(session)) {}

std::vector<Finding> Connection::run(const RenderedPtr& script, const Certainty& certainty) {
  std::vector<Finding> findings;
  if (!trim(script->text).empty()) Run(*this, script, certainty).run(findings);
  return findings;
}

SchemaPtr Connection::run_part(const Rendered& text, Span part, std::string_view before,
                               std::string_view after, const Certainty& certainty,
                               std::vector<Finding>& findings) {
  const auto query = std::make_shared<Rendered>();
  query->text = formatted("{}{}\n{}", before, part.in(text.text), after);
  const SourceFilePtr file = make_source_file("", query->text);
  query->map = SourceMap::identity({file, file->whole()});
  query->own_schema = text.own_schema;
  query->relations = text.relations;

  std::vector<Finding> found;
  SchemaPtr columns = Run(*this, query, certainty).run(found);
  const auto in_text = [&](std::size_t offset) {
    const std::size_t within = std::clamp(offset, before.size(), before.size() + part.size()) - before.size();
    return part.begin + static_cast<std::uint32_t>(within);
  };
  for (Finding& finding : found) {
    const Diagnostic& diagnostic = finding.diagnostic;
    const Span span{in_text(diagnostic.location.span.begin), in_text(diagnostic.location.span.end)};
    Finding& placed = findings.emplace_back(engine::locate(
        {diagnostic.rule, span.empty() ? part : span, diagnostic.message, diagnostic.help}, text.map));
    std::ranges::copy_if(diagnostic.related, std::back_inserter(placed.diagnostic.related),
                         [](const Diagnostic::Related& note) { return !note.location.file; });
    placed.upstream_notes = std::move(finding.upstream_notes);
  }
  return columns;
}

ObjectName Connection::own_name() const {
  const TablePath& path = site_.discovery().path;
  return {.parts = {Name(path.database), Name(path.schema), Name(path.identifier)}};
}

SchemaPtr Connection::own_table(SchemaPtr at_start) const {
  return session_.find_table(own_name(), {site_.entry.id(), std::move(at_start)}).schema;
}

void Connection::set_own_table(SchemaPtr schema) {
  declare().set_table(own_name(), site_.entry.id(), std::move(schema));
}

void Connection::doubt_own_table(UnknownReason reason) {
  declare().doubt_tables_in(site_.discovery().path.identifier, reason);
}

void doubt_errors(std::span<Finding> findings, std::string_view why) {
  for (Finding& finding : findings) {
    if (!finding.diagnostic.is_error()) continue;
    finding.diagnostic.rule.severity = Severity::kWarning;
    finding.diagnostic.related.push_back({std::string(why)});
  }
}

std::optional<UnknownReason> first_hole(std::string_view text) {
  const std::size_t at = find_hole(text);
  return at == std::string_view::npos ? std::nullopt : hole_at(text.substr(at));
}

}  // namespace headwater::dbt
