#include "frontends/dbt/editor/model_entry.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/format.h"
#include "frontends/dbt/rules/declared.h"
#include "frontends/dbt/rules/model.h"
#include "ide/navigation.h"
#include "jinja/template.h"
#include "semantic/dialect.h"
#include "semantic/name_rules.h"

namespace headwater::dbt {
namespace {

using project::NewYaml;
using project::YamlEditor;

NewYaml contract_member() {
  return {.key = "contract", .children = {{.key = "enforced", .text = "true", .is_literal = true}}};
}

bool is_blank(const YamlNode& value) {
  return value.is_null() || (value.is_scalar() && value.text().empty());
}

/// In lower case, and without the quotes that YAML may have within the name.
Name column_of(const YamlNode& item) {
  const Name unquoted = column_named(item["name"].text());
  return (unquoted.empty() ? Name(item["name"].text()) : unquoted).lower();
}

}  // namespace

ModelEntry::ModelEntry(const Context& context, const ManifestNode& entry, const lineage::Relation& model)
    : context_(context), entry_(entry), node_(*entry.node), model_(model) {
  const auto is_in_capitals = [](const DocumentedColumn& column) {
    return column.name == column.name.upper();
  };
  const bool uses_capitals = !node_.columns.empty() && std::ranges::all_of(node_.columns, is_in_capitals);
  for (const semantic::Column& column : model.schema->columns) {
    const auto is_namesake = [&](const Column& other) {
      return other.stored->name.lower() == column.name.lower();
    };
    const std::string identifier = ide::as_identifier(context.analysis.dialect(), column.name);
    const bool needs_quotes = !equals_ignoring_case(identifier, column.name.text());
    if (column.is_described || has_hole(column.name.text()) ||
        jinja::has_template_syntax(column.name.text()) || std::ranges::any_of(columns_, is_namesake))
      continue;
    columns_.push_back(
        {&column, needs_quotes || uses_capitals ? column.name.str() : identifier, needs_quotes});
  }
}

void ModelEntry::leave(Span span, std::string message) {
  const Location place =
      node_.properties.file ? Location{node_.properties.file, span} : ide::declaration_of(model_);
  context_.remainders.push_back({place, std::move(message)});
}

std::string ModelEntry::type_of(const Column& column) const {
  const semantic::Type type = column.stored->type;
  const bool is_wanted = context_.request.adds_types || context_.request.adds_contracts;
  if (!is_wanted || !type.is_fully_known() || type.kind() == semantic::TypeKind::kNull) return "";
  // The names of a struct's fields and the labels of an enum have a letter case of their own.
  const std::string_view spelling = type.spelling();
  const bool has_names =
      spelling.contains('\'') || to_lower(spelling).contains("struct") || to_lower(spelling).contains("row");
  return has_names ? std::string(spelling) : to_lower(spelling);
}

NewYaml ModelEntry::new_column(const Column& column) const {
  NewYaml item{.children = {{"name", column.name}}};
  if (column.needs_quotes) item.children.push_back({.key = "quote", .text = "true", .is_literal = true});
  if (std::string type = type_of(column); !type.empty())
    item.children.push_back({"data_type", std::move(type)});
  if (const std::string_view text = context_.descriptions.of(node_.id, column.stored->name); !text.empty())
    item.children.push_back({"description", std::string(text)});
  return item;
}

NewYaml ModelEntry::new_columns() const {
  NewYaml list{.key = "columns", .is_list = true};
  for (const Column& column : columns_) list.children.push_back(new_column(column));
  return list;
}

bool ModelEntry::may_add_contract() {
  if (!context_.request.adds_contracts || model_.has_contract) return false;
  const auto is_untyped = [&](const Column& column) {
    return type_of(column).empty() &&
           std::ranges::none_of(node_.columns, [&](const DocumentedColumn& documented) {
             return documented.name.lower() == column.stored->name.lower() && !documented.data_type.empty();
           });
  };
  const auto untyped = std::ranges::find_if(columns_, is_untyped);
  std::string reason;
  if (entry_.discovery->is_ephemeral()) reason = "it is ephemeral";
  if (untyped != columns_.end()) reason = formatted("the type of `{}` is not known", untyped->name);
  if (model_.schema->open || columns_.size() != model_.schema->columns.size())
    reason = "not all of its columns are known";
  if (has_stale_columns_) reason = "its YAML has columns that it lacks";
  if (!reason.empty())
    leave(node_.properties.span, formatted("`{}` gets no contract, since {}", node_.name.text(), reason));
  return reason.empty();
}

NewYaml ModelEntry::whole() {
  NewYaml entry{.children = {{"name", node_.name.str()}}};
  if (may_add_contract()) entry.children.push_back({.key = "config", .children = {contract_member()}});
  if (!columns_.empty()) entry.children.push_back(new_columns());
  return entry;
}

void ModelEntry::update(YamlEditor& editor, const YamlNode& entry) {
  const YamlNode& list = entry["columns"];
  if (editor.is_shared(entry, "columns") || (!list.is_null() && !list.is_list()))
    return leave(node_.properties.span,
                 formatted("the columns of `{}` are left as they are, since an anchor shares them",
                           node_.name.text()));
  if (!list.items().empty()) {
    update_columns(editor, list);
  } else if (!columns_.empty() && !model_.has_contract) {
    editor.set_member(entry, new_columns());
  }

  const YamlNode& config = entry["config"];
  if (!config["contract"].is_null() || !entry["contract"].is_null() || !may_add_contract()) return;
  if (editor.is_shared(entry, "config")) {
    leave(node_.properties.span,
          formatted("`{}` gets no contract, since an anchor shares its config", node_.name.text()));
  } else if (config.entries().empty()) {
    editor.set_member(entry, {.key = "config", .children = {contract_member()}}, "name");
  } else {
    editor.set_member(config, contract_member());
  }
}

void ModelEntry::fill_in(YamlEditor& editor, const YamlNode& item, const Column& column) {
  const auto is_open = [&](std::string_view key) {
    return is_blank(item[key]) && !editor.is_shared(item, key);
  };
  if (std::string type = type_of(column); !type.empty() && is_open("data_type"))
    editor.set_member(item, {"data_type", std::move(type)}, "name");
  if (const std::string_view text = context_.descriptions.of(node_.id, column.stored->name);
      !text.empty() && is_open("description"))
    editor.set_member(item, {"description", std::string(text)}, "name");
}

void ModelEntry::remove_if_bare(YamlEditor& editor, const YamlNode& list, std::size_t index) {
  const YamlNode& item = list.items()[index];
  // The rule knows when a column may be there after all, and the user may have silenced it.
  const auto is_about_it = [&](const Diagnostic& finding) {
    return finding.location.span == item["name"].span() && finding.rule.name == "stale-yaml-column" &&
           finding.location.file->path() == node_.properties.file->path();
  };
  if (std::ranges::none_of(context_.analysis.snapshot().diagnostics, is_about_it)) return;
  const auto says_nothing = [](const YamlEntry& member) {
    const std::string_view key = member.key.text();
    return key == "name" || key == "data_type" || key == "quote" || is_blank(member.value) ||
           (member.value.is_list() && member.value.items().empty());
  };
  const bool is_shared = editor.is_shared(list, index);
  if (!is_shared && !model_.has_contract && !editor.has_comment(list, index) &&
      std::ranges::all_of(item.entries(), says_nothing))
    return editor.remove_item(list, index);
  has_stale_columns_ = true;
  leave(item["name"].span(),
        formatted(
            "`{}` has no column `{}`, but {}", node_.name.text(), item["name"].text(),
            is_shared ? "an anchor shares the entry" : "removing the entry would lose a test or some text"));
}

void ModelEntry::update_columns(YamlEditor& editor, const YamlNode& list) {
  const std::span<const YamlNode> items = list.items();
  const auto is_computed = [](const YamlNode& item) {
    return !item["name"].is_scalar() || jinja::has_template_syntax(item["name"].text());
  };
  if (std::ranges::any_of(items, is_computed) || !editor.can_edit(list)) {
    has_stale_columns_ = true;
    return leave(node_.properties.span,
                 formatted("the columns of `{}` are left as they are, since a template or an alias names one",
                           node_.name.text()));
  }

  std::unordered_map<Name, std::size_t> positions;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Name name = column_of(items[index]);
    const auto column =
        std::ranges::find(columns_, name, [](const Column& each) { return each.stored->name.lower(); });
    if (column == columns_.end()) {
      if (!columns_.empty()) remove_if_bare(editor, list, index);
    } else if (positions.try_emplace(name, index).second && !editor.is_shared(list, index)) {
      fill_in(editor, items[index], *column);
    }
  }
  // A contract is a promise, which only a person may widen.
  if (model_.has_contract) return;

  std::map<std::optional<std::size_t>, std::vector<NewYaml>> missing;
  std::optional<std::size_t> previous;
  for (const Column& column : columns_) {
    if (const auto found = positions.find(column.stored->name.lower()); found != positions.end()) {
      previous = found->second;
    } else {
      missing[previous].push_back(new_column(column));
    }
  }
  for (const auto& [after, added] : missing) editor.insert_items(list, after, added);
}

}  // namespace headwater::dbt
