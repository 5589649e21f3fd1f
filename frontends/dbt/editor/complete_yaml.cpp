#include <algorithm>
#include <iterator>
#include <span>

#include "base/format.h"
#include "base/text.h"
#include "frontends/dbt/editor/shape_offers.h"
#include "frontends/dbt/editor/templates.h"
#include "frontends/dbt/render/macros.h"
#include "ide/describe.h"
#include "project/yaml/cursor_path.h"

namespace headwater::dbt {
namespace {

using ide::Completion;
using project::YamlStep;
using Items = std::vector<Completion>;
using Kind = Completion::Kind;

bool lists_tests(const YamlStep& step) { return step.key == "tests" || step.key == "data_tests"; }

/// The kind of node that a section of either kind of file is about, in the singular.
std::string_view kind_in(std::string_view section) {
  return section == "models" || section == "seeds" || section == "snapshots"
             ? section.substr(0, section.size() - 1)
             : "";
}

class YamlCompleter {
 public:
  YamlCompleter(const Templates& templates, ide::Analysis& analysis, const ide::Cursor& cursor,
                std::vector<YamlStep> path)
      : templates_(templates), analysis_(analysis), cursor_(cursor), path_(std::move(path)) {}

  /// Of dbt_project.yml, where any depth below `models` takes config, with a `+`.
  Items in_project_file() const {
    const std::string_view kind = path_.size() > 1 ? kind_in(path_.front().key) : "";
    if (kind.empty()) return by_shape("project_file", path_);
    const auto setting =
        std::ranges::find_if(path_, [](const YamlStep& step) { return step.key.starts_with('+'); });
    const std::string record = formatted("{}_config", kind);
    if (setting != path_.end()) return by_shape(record, {setting, path_.end()});
    Items items = by_shape(record, std::span(path_).last(1));
    const std::string_view text = cursor_.file->text();
    const bool has_plus = text.substr(0, word_at(text, cursor_.offset).begin).ends_with('+');
    for (Completion& item : items) {
      if (item.kind == Kind::kKey && !has_plus) item.insertion.insert(0, "+");
    }
    return items;
  }

  Items in_property_file() const {
    const auto tests = std::ranges::find_if(path_.begin() + 1, path_.end(), lists_tests);
    if (tests != path_.end() && tests + 1 != path_.end()) return in_test({tests + 2, path_.end()});
    const std::string_view key = path_.back().key;
    const std::string_view section = path_.front().key;
    const std::string_view list = path_.size() >= 3 ? path_[path_.size() - 3].key : "";
    if (key == "name" && path_.size() == 3) return undescribed_nodes(kind_in(section));
    if (key == "name" && list == "columns") return undocumented_columns();
    if (key == "model" && section == "unit_tests") return undescribed_nodes("model", true);
    if (key == "input" || key == "to" || (key == "model" && section == "semantic_models"))
      return references();
    if (key == "data_type") return types();
    return by_shape("property_file", path_);
  }

 private:
  Items by_shape(std::string_view record, std::span<const YamlStep> path) const {
    ShapeOffers offers(record, analysis_.project().target.type);
    for (const YamlStep& step : path) {
      if (step.is_item) offers.enter_item();
      if (!step.key.empty()) offers.enter_member(step.key.substr(step.key.starts_with('+') ? 1 : 0));
    }
    if (!path.back().is_item && path.back().key.empty()) return as_keys(offers.keys());
    Items items = offers.words();
    if (offers.takes_booleans()) items.insert(items.end(), {{Kind::kValue, "true"}, {Kind::kValue, "false"}});
    return items;
  }

  /// Without those that the mapping has, and with the colon.
  Items as_keys(Items items) const {
    std::erase_if(items, [&](const Completion& item) {
      return std::ranges::contains(path_.back().members, item.text,
                                   [](const auto& member) { return member.first; });
    });
    const std::string_view text = cursor_.file->text();
    const bool has_colon = text.substr(word_at(text, cursor_.offset).end).starts_with(':');
    for (Completion& item : items) item.insertion = has_colon ? item.text : item.text + ": ";
    return items;
  }

  /// The model, seed, snapshot or source table whose entry the cursor is in. Null for none.
  const Node* owner() const {
    const auto name_at = [&](std::size_t depth) {
      return depth < path_.size() ? path_[depth].value_of("name") : "";
    };
    const bool is_source = path_.front().key == "sources";
    for (const ManifestNode& entry : templates_.manifest().nodes()) {
      const Node& node = *entry.node;
      const bool is_it =
          is_source ? node.source && node.source->source_name == name_at(2) && node.name == name_at(4)
                    : node.name == name_at(2) && kind_name(node.kind) == kind_in(path_.front().key);
      if (is_it) return &node;
    }
    return nullptr;
  }

  Items undescribed_nodes(std::string_view kind, bool with_described = false) const {
    Items items;
    const Name package = templates_.package_of(*cursor_.file).name;
    for (const ManifestNode& entry : templates_.manifest().nodes()) {
      const Node& node = *entry.node;
      // The entry that is being typed may already count as the node's own.
      const bool is_free = with_described || !node.properties.file || &node == owner_at_cursor();
      if (kind_name(node.kind) == kind && node.package == package && is_free)
        items.push_back({Kind::kRelation, node.name.str(), node.path});
    }
    return items;
  }

  const Node* owner_at_cursor() const {
    const Node* const node = analysis_.node_described_at(cursor_.file->path(), cursor_.offset);
    return node != nullptr && touches(node->properties.span, cursor_.offset) ? node : nullptr;
  }

  Items undocumented_columns() const {
    const Node* const node = owner();
    Items items = Templates::complete_column(analysis_, node);
    std::erase_if(items, [&](const Completion& item) {
      return std::ranges::any_of(node->columns, [&](const DocumentedColumn& column) {
        return equals_ignoring_case(column.name.text(), item.text) &&
               !touches(column.name_span, cursor_.offset);
      });
    });
    return items;
  }

  /// The column's own comes first.
  Items types() const {
    Items items;
    for (const Completion& column : Templates::complete_column(analysis_, owner())) {
      if (equals_ignoring_case(column.text, path_.back().value_of("name")) && !column.detail.empty())
        items.push_back({Kind::kType, to_lower(column.detail), "as the SQL gives it"});
    }
    std::ranges::move(ide::complete_type(analysis_.dialect()), std::back_inserter(items));
    return items;
  }

  Items references() const {
    Items items = templates_.complete_table(cursor_);
    for (Completion& item : items) item.insertion = item.detail;
    return items;
  }

  Items test_names() const {
    const Macros& macros = templates_.manifest().library().macros();
    Items items;
    const auto add = [&](std::string_view macro, std::string_view prefix, const std::string& qualifier) {
      if (macro.starts_with(prefix))
        items.push_back({Kind::kMacro, qualifier + std::string(macro.substr(prefix.size())), "test"});
    };
    const Name own = templates_.package_of(*cursor_.file).name;
    for (const Package& package : analysis_.project().packages) {
      const Macros::Table* const table = macros.table_of(package.name);
      if (table == nullptr) continue;
      for (const auto& [name, macro] : *table)
        add(name.text(), "test_", package.name == own ? "" : package.name.str() + ".");
    }
    std::ranges::sort(items, {}, &Completion::text);
    const Items builtin = {{Kind::kMacro, "not_null", "test"},
                           {Kind::kMacro, "unique", "test"},
                           {Kind::kMacro, "accepted_values", "test"},
                           {Kind::kMacro, "relationships", "test"}};
    items.insert(items.begin(), builtin.begin(), builtin.end());

    // An editor replaces only the word after a dot.
    const std::string_view text = cursor_.file->text();
    const std::uint32_t start = word_at(text, cursor_.offset).begin;
    if (!text.substr(0, start).ends_with('.')) return items;
    const std::string qualifier = std::string(Span{word_at(text, start - 1).begin, start}.in(text));
    std::erase_if(items, [&](const Completion& item) { return !item.text.starts_with(qualifier); });
    for (Completion& item : items) item.text.erase(0, qualifier.size());
    return items;
  }

  /// dbt passes `model` itself, and `column_name` to a column's test.
  Items test_arguments(std::string_view test) const {
    const jinja::Macro* const macro = templates_.test_macro(test);
    const bool is_of_column = std::ranges::contains(path_, "columns", &YamlStep::key);
    Items items;
    for (const std::string& parameter :
         macro == nullptr ? std::vector<std::string>() : ide::parameters_of(*macro)) {
      const std::string name = parameter.substr(0, parameter.find('='));
      if (name != "model" && !(name == "column_name" && is_of_column))
        items.push_back({Kind::kKey, name, parameter});
    }
    return items;
  }

  /// `inner` starts within an item of the list of tests.
  Items in_test(std::span<const YamlStep> inner) const {
    if (inner.empty() || inner.front().key.empty()) return test_names();
    const YamlStep& last = inner.back();
    if (inner.size() > 2 && inner[1].key == "config") return by_shape("test_config", inner.subspan(2));
    if (!last.is_item && last.key.empty()) {
      Items items = test_arguments(inner.front().key);
      if (inner.size() == 2) items.insert(items.end(), {{Kind::kKey, "arguments"}, {Kind::kKey, "config"}});
      return as_keys(std::move(items));
    }
    const std::string_view argument =
        last.is_item && inner.size() > 1 ? inner[inner.size() - 2].key : last.key;
    if (argument == "to" || argument == "compare_model") return references();
    if (argument != "field")
      return argument.contains("column") ? Templates::complete_column(analysis_, owner())
                                         : by_shape("test_config", inner.last(1));
    const SourceFilePtr target = make_source_file(cursor_.file->path(), std::string(last.value_of("to")));
    const CallSite call = jinja::scan_call(target->text(), target->whole());
    return Templates::complete_column(analysis_, templates_.referenced_node(target, call));
  }

  const Templates& templates_;
  ide::Analysis& analysis_;
  const ide::Cursor& cursor_;
  std::vector<YamlStep> path_;  ///< Never empty.
};

}  // namespace

std::vector<Completion> Templates::complete_yaml(ide::Analysis& analysis, const ide::Cursor& cursor) const {
  const std::string& path = cursor.file->path();
  std::optional<std::vector<YamlStep>> steps =
      project::yaml_path_at(cursor.file->text(), word_at(cursor.file->text(), cursor.offset).begin);
  if (!steps || steps->empty()) return {};
  const YamlCompleter completer(*this, analysis, cursor, *std::move(steps));
  if (file_name(path) == "dbt_project.yml") return completer.in_project_file();
  const auto holds_file = [&](const std::string& folder) { return is_below(path, folder); };
  return std::ranges::any_of(package_of(*cursor.file).resource_folders, holds_file)
             ? completer.in_property_file()
             : Items();
}

}  // namespace headwater::dbt
