#include "frontends/sqlmesh/model_file.h"

#include <algorithm>

#include "base/format.h"
#include "frontends/sqlmesh/audits.h"
#include "frontends/sqlmesh/model_kind.h"
#include "project/findings.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"
#include "semantic/types/type_names.h"

namespace headwater::sqlmesh {
namespace {

using actions::Action;
using Kind = Statement::Kind;

constexpr std::string_view kProperties =
    "allow_partials audits blueprints clustered_by column_descriptions columns cron cron_tz depends_on "
    "description dialect enabled end "
    "formatting gateway grain grains grants grants_target_layer ignored_rules interval_unit kind name "
    "optimize_query owner partitioned_by "
    "physical_properties physical_schema_override physical_version project references retention "
    "session_properties signals stamp start "
    "storage_format table_format table_properties tags virtual_environment_mode virtual_properties";

/// `models/sales/orders.sql` gives `sales.orders`.
std::vector<Name> name_from_path(std::string_view path) {
  const std::vector<std::string_view> folders = split(parent_path(path), '/');
  std::vector<Name> name;
  for (const std::string_view folder : std::span(folders).last(std::min<std::size_t>(folders.size() - 1, 2)))
    name.emplace_back(folder);
  name.emplace_back(file_stem(path));
  return name;
}

/// The comments before the block, without their marks.
std::string leading_comment(const Token& first, const parser::Syntax& syntax) {
  std::vector<std::string> lines;
  for (const Lexeme& comment : scan_with_macros(first.before, span_at(0, first.before.size()), syntax))
    lines.emplace_back(trim(comment.text.substr(std::min<std::size_t>(2, comment.text.size()))));
  return join(lines, "\n");
}

/// One that stands for a file which cannot be understood, so that the file counts and its readers are not
/// blamed.
Action stand_in(std::span<const Name> name, const Location& place, const semantic::Dialect& dialect) {
  const std::vector<Name> by_path = {Name(place.file->path())};
  Action action = action_named(name.empty() ? by_path : name, place, dialect);
  if (name.empty()) action.name = Name(file_stem(place.file->path()));
  action.queries = {actions::TextBuilder(place).finish()};
  action.text_fingerprint = fingerprint_of(place.file->text());
  return action;
}

class ModelReader {
 public:
  ModelReader(const Properties& properties, const Token& keyword, std::span<const Statement> statements,
              const Audits& audits, Expander expander)
      : properties_(properties),
        keyword_(keyword),
        statements_(statements),
        audits_(audits),
        expander_(std::move(expander)) {}

  /// Nothing if it is disabled.
  std::optional<Action> read() && {
    if (expander_.truth_of(properties_["enabled"]) == false) return std::nullopt;
    if (!read_name()) return std::move(model_);
    read_columns();
    std::vector<std::string> tags;
    const Tokens listed = value("tags");
    std::ranges::transform(items_of(listed), std::back_inserter(tags), name_of);
    apply_kind(model_, properties_["kind"], std::move(tags), expander_);
    read_statements();
    read_documentation();
    read_keys();
    add_audits(model_, properties_["audits"], audits_, expander_);
    for (const TokenSpan table : items_of(properties_["depends_on"]))
      model_.dependencies.push_back(
          {project::qualified_name(table_name(expander_.expand_name(table), expander_.dialect())),
           place_of(table)});
    finish_action(model_, expander_);
    return std::move(model_);
  }

 private:
  Tokens value(std::string_view key) { return expander_.expand(properties_[key]); }

  bool read_name() {
    const std::string& path = keyword_.place.file->path();
    const TokenSpan written = properties_["name"];
    const Location place = written.empty() ? keyword_.place : place_of(written);
    const bool is_inferred =
        written.empty() && (expander_.library().config.infers_names || path == kSnippetPath);
    const Tokens expanded = expander_.expand_name(written);
    const std::vector<Name> name =
        is_inferred ? name_from_path(path) : table_name(expanded, expander_.dialect());
    const bool is_known = std::ranges::none_of(name, has_hole, &Name::text);
    model_ = stand_in(is_known ? std::span(name) : std::span<const Name>(), place, expander_.dialect());
    if (name.empty()) {
      model_.fail(written.empty()
                      ? header_error(place, "the model has no `name`",
                                     "give it one, or set `model_naming.infer_names` in the config")
                      : header_error(place, "expected one name, such as `sales.orders`",
                                     "is a comma missing after it?"));
      return false;
    }
    expander_.set_variable("this_model",
                           expander_.print(place, is_inferred ? project::dotted(name) : text_of(expanded)));
    return true;
  }

  void read_columns() {
    const semantic::Dialect& dialect = expander_.dialect();
    const Tokens columns = value("columns");
    if (has_hole(text_of(columns))) return;
    Tokens names;
    for (const TokenSpan column : items_of(columns)) {
      const Token& name = column.front();
      model_.columns.push_back({{dialect.names().stored(Name(name.content()), !name.is_word()),
                                 semantic::parse_type(dialect, text_of(column.subspan(1)))},
                                name.place});
      if (!name.is_name() || (name.is_word() && parser::needs_quotes(dialect.syntax(), name.text))) continue;
      names.insert(names.end(), {name, {.text = ",", .place = name.place}});
    }
    // The check cannot fail. It is what lets the editor find these names.
    check_list(model_, names, "among its columns", true);
  }

  void read_statements() {
    auto query = std::ranges::find(statements_, Kind::kQuery, &Statement::kind);
    if (query == statements_.end())
      query = std::ranges::find(statements_, Kind::kMacroCall, &Statement::kind);
    const bool is_seed = model_.kind == lineage::RelationKind::kSeed;
    if (is_seed) model_.queries.clear();
    for (auto statement = statements_.begin(); statement != statements_.end(); ++statement) {
      if (statement == query && !is_seed) {
        read_query(*statement);
      } else if (statement->kind == Kind::kQuery && !is_seed) {
        model_.fail(
            header_error({statement->code.file, statement->first_word}, "a model has only one query"));
      } else {
        model_.scripts.push_back({expander_.render(*statement)});
      }
    }
  }

  void read_query(const Statement& query) {
    const Expander before = expander_;
    model_.queries = {expander_.render(query)};
    if (!expander_.wants_columns) return;
    model_.render_again = [before, query](const actions::ColumnsOf& columns_of) {
      Expander again = before;
      again.columns_of = &columns_of;
      return again.render(query);
    };
  }

  void read_documentation() {
    const Tokens description = value("description");
    model_.description =
        description.empty() ? leading_comment(keyword_, expander_.dialect().syntax()) : name_of(description);
    Tokens names;
    for (const TokenSpan entry : items_of(properties_["column_descriptions"])) {
      if (entry.size() != 3 || !entry.front().is_name() || entry.front().text.contains('@')) continue;
      model_.note_for(Name(entry.front().content())).description = entry.back().content();
      names.insert(names.end(), {entry.front(), {.text = ",", .place = entry.front().place}});
    }
    check_list(model_, names, "to describe", false);
  }

  void read_keys() {
    const Tokens grain = value("grain");
    const Tokens grains = value("grains");
    std::vector<TokenSpan> keys = items_of(grains);
    keys.emplace_back(grain);
    for (const TokenSpan key : keys) {
      std::vector<Name> columns = check_list(model_, key, "for its grain", false);
      if (!model_.keeps_versions) model_.add_key(std::move(columns));
    }
    const Tokens references = value("references");
    for (const TokenSpan reference : items_of(references))
      check_list(model_, reference, "for its references", false);
    // An engine that has no such layout ignores these.
    for (const std::string_view key : {"partitioned_by", "clustered_by"}) {
      const Tokens layout = value(key);
      if (layout.empty() || layout.front().is("auto") || layout.front().is("none")) continue;
      model_.aspects.push_back({std::string(key), text_of(layout), fingerprint_of(text_of(layout)),
                                lineage::Aspect::Effect::kStorage, true});
      check_list(model_, layout, "to be laid out by", false);
    }
  }

  const Properties& properties_;
  const Token& keyword_;
  std::span<const Statement> statements_;
  const Audits& audits_;
  Expander expander_;
  Action model_;
};

/// An expander for each model of the file.
std::vector<Expander> blueprints_of(const Properties& properties, Expander base) {
  const TokenSpan written = properties["blueprints"];
  const Tokens list = base.expand(written);
  std::vector<TokenSpan> blueprints = items_of(list);
  if (!blueprints.empty() && !named_value(blueprints.front()).first.empty()) blueprints = {list};
  if (blueprints.empty()) return written.empty() ? std::vector{base} : std::vector<Expander>();
  std::vector<Expander> all(blueprints.size(), base);
  for (std::size_t index = 0; index < all.size(); ++index) {
    all[index].has_unknown_variables = has_hole(text_of(blueprints[index]));
    for (const TokenSpan entry : items_of(blueprints[index])) {
      const auto [name, value] = named_value(entry);
      if (!name.empty()) all[index].set_variable(name, value);
    }
  }
  return all;
}

/// What follows `name`, for a header that cannot be read as a whole.
std::vector<Name> guess_name(TokenSpan header, const semantic::Dialect& dialect) {
  const auto key = std::ranges::find_if(header, [](const Token& token) { return token.is("name"); });
  if (key == header.end() || key + 1 == header.end()) return {};
  auto end = key + 2;
  while (header.end() - end >= 2 && end->is(".")) end += 2;
  return table_name({key + 1, end}, dialect);
}

}  // namespace

void read_model_file(const SourceFilePtr& file, const LibraryPtr& library, actions::ActionFile& result) {
  const semantic::Dialect& usual = *library->config.dialect;
  std::vector<Statement> statements = split_statements({file, file->whole()}, usual.syntax());
  const bool has_header = !statements.empty() && statements.front().kind == Kind::kModel;
  const bool is_snippet = !has_header && file->path() == kSnippetPath;
  if (statements.empty() && !is_snippet) return;
  const Tokens header = has_header
                            ? tokenize(statements.front().code, usual.syntax())
                            : Tokens{{.place = {file, is_snippet ? Span() : statements.front().first_word}}};
  const auto give_up = [&](Diagnostic finding, UnknownReason reason) {
    Action& model =
        result.actions.emplace_back(stand_in(guess_name(header, usual), header.front().place, usual));
    model.stop = {reason, finding.location};
    model.diagnostics = {std::move(finding)};
  };
  if (!has_header && !is_snippet)
    return give_up(header_error(header.front().place, "a model starts with a `MODEL (...)` block"),
                   UnknownReason::kEarlierError);
  const std::expected<Properties, Diagnostic> properties = Properties::read(header);
  if (const std::optional<Diagnostic> fault =
          properties ? properties->find_misspelt(kProperties) : properties.error())
    return give_up(*fault, UnknownReason::kEarlierError);

  const TokenSpan named = (*properties)["dialect"];
  const std::string name = name_of(Expander(library, usual).expand(named));
  const semantic::Dialect* const dialect = name.empty() ? &usual : dialect_named(name);
  if (dialect == nullptr) {
    return give_up({project::as_warning(rules::kInvalidProject), place_of(named),
                    formatted("this model is not checked, since headwater has no dialect `{}`",
                              with_visible_holes(name))},
                   UnknownReason::kUnsupported);
  }
  if (has_header && dialect != &usual) {
    statements =
        split_statements({file, {statements.front().code.span.end, file->whole().end}}, dialect->syntax());
  } else if (has_header) {
    statements.erase(statements.begin());
  }
  const Audits audits = take_audits(statements, dialect->syntax(), result.diagnostics);
  for (Expander& expander : blueprints_of(*properties, {library, *dialect})) {
    if (std::optional<Action> model =
            ModelReader(*properties, header.front(), statements, audits, std::move(expander)).read())
      result.actions.push_back(*std::move(model));
  }
}

}  // namespace headwater::sqlmesh
