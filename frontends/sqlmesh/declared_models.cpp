#include <nlohmann/json.hpp>

#include "base/words.h"
#include "frontends/sqlmesh/header.h"
#include "frontends/sqlmesh/model_file.h"
#include "frontends/sqlmesh/python.h"
#include "project/yaml/document.h"
#include "semantic/dialect.h"
#include "semantic/types/type_names.h"

namespace headwater::sqlmesh {
namespace {

using project::Json;

void add_python_columns(actions::Action& model, const Json& columns) {
  if (!columns.is_object() || columns.contains(hole_text(UnknownReason::kUnsetVariable))) return;
  const SourceFilePtr& file = model.location.file;
  for (const auto& [name, type] : columns.items()) {
    const std::vector<Span> places =
        find_word(file->text(), {model.location.span.end, file->whole().end}, name);
    model.columns.push_back(
        {{Name(name), semantic::parse_type(*model.dialect, project::scalar_text(type).value_or("")), true},
         places.empty() ? model.location : Location{file, places.front()}});
  }
}

}  // namespace

void read_python_models(const SourceFilePtr& file, const Library& library, actions::ActionFile& result) {
  const PythonFile module(*file);
  for (const PythonFile::Decorated& function : module.decorated_with("model")) {
    const Json& arguments = *function.arguments;
    const std::vector<std::string> positional = project::text_list_member(arguments, PythonFile::kPositional);
    const std::string written =
        project::text_member(arguments, "name").value_or(positional.empty() ? "" : positional.front());
    const semantic::Dialect* const own =
        dialect_named(project::text_member(arguments, "dialect").value_or(""));
    const semantic::Dialect& dialect = own == nullptr ? *library.config.dialect : *own;
    const std::vector<Name> name = table_name(written, dialect);
    if (name.empty() || has_hole(written) || written.contains('@') ||
        project::flag_member(arguments, "enabled") == false)
      continue;

    actions::Action& model = result.actions.emplace_back(action_named(name, {file, function.span}, dialect));
    model.is_python = true;
    model.text_fingerprint = fingerprint_of(file->text());
    model.description = with_visible_holes(project::text_member(arguments, "description").value_or(""));
    model.set_config("python", project::text_list_member(arguments, "tags"));
    add_python_columns(model, arguments.value("columns", Json()));
    std::vector<std::pair<std::string, Span>> tables = module.strings_passed_to("resolve_table");
    std::ranges::move(module.strings_passed_to("table"), std::back_inserter(tables));
    for (std::string& table : project::text_list_member(arguments, "depends_on"))
      tables.emplace_back(std::move(table), function.span);
    for (const auto& [table, span] : tables)
      model.dependencies.push_back({project::qualified_name(table_name(table, dialect)), {file, span}});
  }
}

void read_external_models(const SourceFilePtr& file, const Library& library, actions::ActionFile& result) {
  const std::expected<project::YamlDocumentPtr, Diagnostic> document = project::parse_yaml(file);
  if (!document) return result.diagnostics.push_back(document.error());
  const project::YamlNode& root = (*document)->root;
  if (!root.is_list() && !root.is_null())
    return result.diagnostics.push_back(
        header_error({file, root.span()}, "expected a list of tables, each with a `name` and `columns`"));
  for (const project::YamlNode& entry : root.items()) {
    const semantic::Dialect* const own = dialect_named(entry["dialect"].text());
    const semantic::Dialect& dialect = own == nullptr ? *library.config.dialect : *own;
    const std::vector<Name> name = table_name(entry["name"].text(), dialect);
    const std::string_view gateway = entry["gateway"].text();
    if (name.empty() || (!gateway.empty() && !equals_ignoring_case(gateway, library.config.gateway)))
      continue;

    actions::Action table = action_named(name, {file, entry["name"].span()}, dialect);
    table.kind = lineage::RelationKind::kSource;
    table.description = entry["description"].text();
    for (const auto& [column, type] : entry["columns"].entries())
      table.columns.push_back(
          {{Name(column.text()), semantic::parse_type(dialect, type.text()), true}, {file, column.span()}});
    for (const auto& [column, text] : entry["column_descriptions"].entries())
      table.note_for(Name(column.text())).description = text.text();
    // The entry for the gateway in use takes the place of the general one.
    const auto twin = std::ranges::find(result.actions, table.id, &actions::Action::id);
    if (twin == result.actions.end()) {
      result.actions.push_back(std::move(table));
    } else if (!gateway.empty()) {
      *twin = std::move(table);
    }
  }
}

}  // namespace headwater::sqlmesh
