#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "frontends/dbt/config.h"
#include "frontends/dbt/editor/shape_offers.h"
#include "frontends/dbt/editor/templates.h"
#include "frontends/dbt/render/introspection.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/render/manifest.h"
#include "ide/describe.h"
#include "jinja/builtins/builtins.h"

namespace headwater::dbt {
namespace {

using namespace ide;
using Items = std::vector<Completion>;
using Kind = Completion::Kind;

bool is_table(const Node& node) {
  return node.kind == NodeKind::kModel || node.kind == NodeKind::kSeed || node.kind == NodeKind::kSnapshot;
}

Items sorted_items(Kind kind, const std::vector<Name>& names, const std::string& detail) {
  Items items;
  for (const Name name : names) items.push_back({kind, name.str(), detail});
  std::ranges::sort(items, {}, &Completion::text);
  return items;
}

/// `default__x` and `postgres__x` are for dispatch to call, and `_x` is a helper of our own macros.
void add_macro(const jinja::Macro& macro, Items& items) {
  const std::string_view name = macro.name().text();
  const bool is_internal =
      name.contains("__") || (macro.package() == builtin_package() && name.starts_with('_'));
  if (macro.block().kind == jinja::BlockKind::kMacro && !is_internal)
    items.push_back({Kind::kMacro, std::string(name), describe_macro(macro)});
}

class TemplateCompleter {
 public:
  TemplateCompleter(const Templates& templates, Analysis& analysis, const Cursor& cursor,
                    const jinja::ScannedTemplate& scanned)
      : templates_(templates),
        analysis_(analysis),
        cursor_(cursor),
        scanned_(scanned),
        text_(cursor.file->text()),
        calls_(templates.calls_in(*cursor.file)),
        call_(call_around(calls_, cursor.offset)) {}

  Items complete() const {
    const bool is_in_tag = scanned_.tag_at(cursor_.offset) != nullptr;
    if (!is_in_tag && call_ == nullptr) return templates_.complete_yaml(analysis_, cursor_);
    const std::string_view before = trim(text_.substr(0, word_at(text_, cursor_.offset).begin));
    const bool is_quoted = is_in_string();
    Items strings = call_ == nullptr ? Items() : strings_for_call();
    if (is_quoted || !is_in_tag) return is_quoted ? strings : quoted(std::move(strings));
    if (before.ends_with('.'))
      return members_of(
          word_at(text_, static_cast<std::uint32_t>(before.end() - text_.begin()) - 1).in(text_));
    if (before.ends_with('|')) return sorted_items(Kind::kFunction, jinja::filters().names(), "filter");
    if (before.ends_with(" is") || before.ends_with(" is not"))
      return sorted_items(Kind::kFunction, jinja::tests().names(), "test");
    if (!strings.empty() && word_at(text_, cursor_.offset).empty()) return quoted(std::move(strings));
    if (call_ != nullptr && call_->is("config")) {
      if (Items items = config_offers(before); !items.empty()) return items;
    }
    return names();
  }

 private:
  static Items quoted(Items items) {
    for (Completion& item : items) item.text = "'" + item.text + "'";
    return items;
  }

  const CallSite::Argument& argument() const { return call_->arguments[call_->argument_at(cursor_.offset)]; }

  bool is_in_string() const {
    if (call_ != nullptr && argument().is_string && touches(argument().value, cursor_.offset)) return true;
    return std::ranges::any_of(scanned_.lexemes, [&](const Lexeme& token) {
      return token.kind == Lexeme::Kind::kString && touches(token.content, cursor_.offset);
    });
  }

  /// The strings that the argument at the cursor may be, or may list.
  Items strings_for_call() const {
    const std::string_view keyword = argument().keyword;
    if (call_->is("ref") || call_->is("source")) return relations();
    if (keyword == "except" || keyword == "exclude" || keyword.contains("column"))
      return Templates::complete_column(analysis_, relation_argument());
    if (call_->is("config") && !keyword.empty()) {
      const bool names_columns = std::ranges::contains(column_config_keys(), keyword);
      return names_columns ? Templates::complete_column(analysis_, own_node())
                           : config_value(keyword).words();
    }
    Items items;
    if (call_->is("var") && &argument() == call_->arguments.data()) {
      for (const auto& [name, value] : templates_.package_of(*cursor_.file).vars->items())
        items.push_back({Kind::kVariable, name, scalar_text(value).value_or("")});
    } else if (call_->is("doc")) {
      for (const DocsSymbol& block : analysis_.docs_blocks())
        items.push_back({Kind::kVariable, std::string(block.name.text()), block.name.file->path()});
    }
    return items;
  }

  Items relations() const {
    const std::size_t position = call_->argument_at(cursor_.offset);
    const std::string_view first = call_->arguments.front().value.in(text_);
    Items items;
    for (const ManifestNode& entry : templates_.manifest().nodes()) {
      const Node& node = *entry.node;
      if (call_->is("source") && node.source && position == 0) {
        items.push_back({Kind::kPackage, node.source->source_name.str(), "source"});
      } else if (call_->is("source") && node.source && node.source->source_name == first) {
        items.push_back({Kind::kRelation, node.name.str(), "source table"});
      } else if (call_->is("ref") && is_table(node) && node.path != cursor_.file->path() &&
                 (position == 0 || node.package == first)) {
        items.push_back({Kind::kRelation, node.name.str(), std::string(kind_name(node.kind))});
      }
    }
    return items;
  }

  /// The first that a `ref` or a `source` among the call's arguments names, or null.
  const Node* relation_argument() const {
    for (const CallSite& inner : calls_) {
      const Node* const node =
          call_->inside.contains(inner.name_span) ? templates_.referenced_node(cursor_.file, inner) : nullptr;
      if (node != nullptr) return node;
    }
    return nullptr;
  }

  const Node* own_node() const {
    const std::span<const NodePosition> nodes = analysis_.project().nodes_in(cursor_.file->path());
    return nodes.empty() ? nullptr : analysis_.project().nodes[nodes.front()].get();
  }

  ShapeOffers config() const {
    const NodeKind kind = own_node() == nullptr ? NodeKind::kModel : own_node()->kind;
    const char* const other = kind == NodeKind::kTest ? "test_config" : "model_config";
    return {kind == NodeKind::kSnapshot ? "snapshot_config" : other, analysis_.project().target.type};
  }

  ShapeOffers config_value(std::string_view key) const {
    ShapeOffers offers = config();
    offers.enter_member(key);
    return offers;
  }

  Items config_offers(std::string_view before) const {
    if (!argument().keyword.empty() && before.ends_with('=')) {
      const ShapeOffers value = config_value(argument().keyword);
      return value.takes_booleans() ? Items{{Kind::kValue, "true"}, {Kind::kValue, "false"}}
                                    : quoted(value.words());
    }
    if (!trim(Span{argument().begin, word_at(text_, cursor_.offset).begin}.in(text_)).empty()) return {};
    Items keys = config().keys();
    std::erase_if(keys, [&](const Completion& key) {
      return key.text.contains('-') ||
             std::ranges::contains(call_->arguments, key.text, &CallSite::Argument::keyword);
    });
    for (Completion& key : keys) key.insertion = argument().keyword.empty() ? key.text + "=" : "";
    return keys;
  }

  Items members_of(std::string_view owner) const {
    if (owner == "adapter") return sorted_items(Kind::kFunction, adapter_method_names(), "adapter");
    Items items;
    if (owner == "target") {
      for (const auto& [name, value] : analysis_.project().target.values->items()) {
        const std::string shown = scalar_text(value).value_or("");
        items.push_back({Kind::kField, name, has_hole(shown) ? "" : shown});
      }
    } else if (owner == "this" || owner == "loop") {
      const std::string_view members =
          owner == "this" ? "database identifier name schema" : "first index index0 last length";
      for (const std::string_view name : split(members, ' '))
        items.push_back({Kind::kField, std::string(name)});
    } else if (const Macros::Table* const table =
                   templates_.manifest().library().macros().table_of(Name(owner))) {
      for (const auto& [name, macro] : *table) add_macro(*macro, items);
    }
    std::ranges::sort(items, {}, &Completion::text);
    return items;
  }

  Items names() const {
    Items items;
    for (const TemplateVariable& variable : template_variables(scanned_)) {
      if (touches(variable.scope, cursor_.offset) && !touches(variable.definition, cursor_.offset))
        items.push_back(
            {Kind::kVariable, std::string(variable.name), variable.macro.empty() ? "variable" : "parameter"});
    }
    const bool is_yaml = is_yaml_path(cursor_.file->path());
    for (const std::string_view name : split(
             is_yaml ? "doc var env_var target" : "ref source config var env_var this target adapter execute",
             ' '))
      items.push_back({Kind::kVariable, std::string(name), "dbt"});
    const Macros& macros = templates_.manifest().library().macros();
    const Name package = templates_.package_of(*cursor_.file).name;
    for (const Name name : macros.global_names(package)) {
      const Macros::Meaning meaning = macros.find_global(package, name);
      if (meaning.macro != nullptr) add_macro(*meaning.macro, items);
      if (meaning.kind == Macros::Meaning::Kind::kPackage)
        items.push_back({Kind::kPackage, name.str(), "package"});
    }
    return items;
  }

  const Templates& templates_;
  Analysis& analysis_;
  const Cursor& cursor_;
  const jinja::ScannedTemplate& scanned_;
  std::string_view text_;
  std::vector<CallSite> calls_;
  const CallSite* call_;  ///< The innermost around the cursor, or null.
};

}  // namespace

std::vector<Completion> Templates::complete(Analysis& analysis, const Cursor& cursor,
                                            const jinja::ScannedTemplate& scanned) const {
  return TemplateCompleter(*this, analysis, cursor, scanned).complete();
}

/// The detail of each is its call.
std::vector<Completion> Templates::complete_table(const Cursor& cursor) const {
  Items items;
  for (const ManifestNode& entry : manifest_.nodes()) {
    const Node& node = *entry.node;
    if ((!is_table(node) && !node.source) || (node.path == cursor.file->path() && !is_yaml_path(node.path)))
      continue;
    const std::string call =
        node.source ? formatted("source('{}', '{}')", node.source->source_name.text(), node.name.text())
                    : formatted("ref('{}')", node.name.text());
    items.push_back({Kind::kRelation, node.name.str(), call, "{{ " + call + " }}"});
  }
  return items;
}

std::vector<Completion> Templates::complete_column(const Analysis& analysis, const Node* node) {
  const lineage::Relation* const relation =
      node == nullptr ? nullptr : analysis.snapshot().find_relation(node->id);
  Items items;
  if (relation == nullptr || !relation->schema) return items;
  for (const semantic::Column& column : relation->schema->columns) {
    const std::string written = as_identifier(analysis.dialect(), column.name);
    const bool is_bare = equals_ignoring_case(written, column.name.text());
    items.push_back({Kind::kColumn, is_bare ? written : column.name.str(),
                     column.type.is_fully_known() ? std::string(column.type.spelling()) : ""});
  }
  return items;
}

}  // namespace headwater::dbt
