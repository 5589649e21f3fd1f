// Renames what templates name: a model, a macro, a `var` or a template's own variable. None of these may
// change the SQL, but for the name of the model's table.

#include <algorithm>
#include <iterator>

#include "base/format.h"
#include "base/text.h"
#include "ide/navigation.h"
#include "ide/rename_checks.h"
#include "ide/template_support.h"
#include "jinja/macro_file.h"

namespace headwater::ide {
namespace {

const project::Node* node_named_by_file(const project::Project& project, const std::string& path) {
  for (const project::NodePosition position : project.nodes_in(path)) {
    const project::Node& node = *project.nodes[position];
    const bool takes_file_name =
        node.kind == project::NodeKind::kModel || node.kind == project::NodeKind::kSeed;
    if (takes_file_name && node.name == file_stem(path)) return &node;
  }
  return nullptr;
}

Changes edits_at(std::vector<Location> places, std::string_view new_name) {
  sort_locations(places);
  Changes changes;
  for (const Location& place : places) changes.edits.push_back({place, std::string(new_name)});
  return changes;
}

Changes edits_of_model(Analysis& analysis, const lineage::Relation& model, std::string_view new_name) {
  std::vector<Location> places = analysis.templates()->other_mentions(analysis, {{}, RelationSymbol{&model}});
  const std::string_view name = model.name.text();
  for (const Location& mention : relation_mentions(analysis, model)) {
    // A table that is named in plain SQL keeps its qualifiers.
    if (ends_with_ignoring_case(mention.text(), name))
      places.push_back({mention.file, span_at(mention.span.end - name.size(), name.size())});
  }
  return edits_at(std::move(places), new_name);
}

/// Each `ref('name')`, `var('name')` or `name(` that is still there, as it is in text that no analysis
/// reaches.
void find_leftovers(Analysis& after, const Symbol& symbol, std::string_view name, Obstacles& obstacles) {
  if (symbol.as<TemplateVariable>() != nullptr) return;
  const std::string_view function = symbol.as<RelationSymbol>() != nullptr ? "ref(" : "var(";
  for (const SourceFilePtr& file : after.template_files()) {
    const bool is_installed = after.project().installed_package_of(file->path()) != nullptr;
    if (is_installed && symbol.as<VariableSymbol>() == nullptr) continue;
    const std::string_view text = file->text();
    const jinja::ScannedTemplate scanned = text.contains(name) ? jinja::scan(text) : jinja::ScannedTemplate();
    for (const Span word : scanned.tags.empty() ? std::vector<Span>() : find_word(text, name)) {
      const std::string_view before = trim(text.substr(0, std::max(word.begin, 1U) - 1));
      const bool is_use = symbol.as<MacroSymbol>() != nullptr ? text.substr(word.end).starts_with('(') &&
                                                                    !text.substr(0, word.begin).ends_with('.')
                                                              : before.ends_with(function);
      if (is_use && word.in(text) == name && scanned.tag_at(word.begin) != nullptr)
        obstacles.push_back(left_behind({file, word}, "where it cannot be renamed"));
    }
  }
}

void find_other_sql(const Analysis& before, const Analysis& after, Obstacles& obstacles) {
  for (const lineage::RelationPtr& old : before.snapshot().relations) {
    const lineage::Relation* const now = after.snapshot().find_relation(old->id);
    if (old->location.file &&
        (now == nullptr || now->qualified_name != old->qualified_name ||
         !std::ranges::equal(old->feeds, now->feeds, {}, &lineage::Feed::text, &lineage::Feed::text)))
      obstacles.push_back({declaration_of(*old), "this would render to other SQL"});
  }
}

std::expected<Changes, std::string> changes_of_model(Analysis& analysis, const lineage::Relation& model,
                                                     std::string_view new_name) {
  const std::string path = model.location.file ? model.location.file->path() : "";
  if (node_named_by_file(analysis.project(), path) == nullptr ||
      analysis.project().installed_package_of(path) != nullptr)
    return std::unexpected(formatted("`{}` is no model or seed of this project that is named after its file",
                                     model.name.text()));
  const std::string target =
      join_paths(parent_path(path),
                 std::string(new_name) + std::string(file_name(path).substr(model.name.text().size())));
  if (analysis.files()->exists(target))
    return std::unexpected(formatted("there already is a file {}", target));
  Changes changes = edits_of_model(analysis, model, new_name);
  changes.moves.push_back({path, target});
  return changes;
}

std::expected<Changes, std::string> changes_of(Analysis& analysis, const Symbol& symbol,
                                               std::string_view new_name) {
  if (const auto* const relation = symbol.as<RelationSymbol>())
    return changes_of_model(analysis, *relation->relation, new_name);
  if (std::string why = analysis.templates()->why_not_renamed(symbol, new_name); !why.empty())
    return std::unexpected(std::move(why));
  if (const auto* const variable = symbol.as<TemplateVariable>()) {
    const jinja::ScannedTemplate scanned = jinja::scan(symbol.location.file->text());
    const auto is_taken = [&](const Lexeme& token) {
      return token.kind == Lexeme::Kind::kWord && token.text == new_name &&
             variable_at(scanned, token.span.begin).has_value();
    };
    if (std::ranges::any_of(lexemes_in(scanned.lexemes, variable->scope), is_taken))
      return std::unexpected(formatted("there already is a variable `{}` here", new_name));
  }
  std::vector<Location> places = find_references(analysis, symbol, true);
  std::ranges::move(analysis.templates()->other_mentions(analysis, symbol), std::back_inserter(places));
  return edits_at(std::move(places), new_name);
}

}  // namespace

Renaming rename_template_name(Analysis& analysis, const Symbol& symbol, std::string_view new_name,
                              const WhatIf& what_if) {
  if (new_name.empty() || is_digit(new_name.front()) || !std::ranges::all_of(new_name, is_word_character))
    return std::unexpected(formatted("`{}` is not a plain name", new_name));
  Renaming changes = changes_of(analysis, symbol, new_name);
  if (!changes) return changes;
  const std::string_view old_name = name_of(symbol);
  Obstacles obstacles;
  find_packaged_edits(analysis, changes->edits, obstacles);

  const Overlays changed = changed_files(*changes, *analysis.files());
  const engine::SnapshotPtr snapshot = what_if(changed);
  if (!snapshot)
    return std::unexpected(formatted("cannot rename `{}`: the project would no longer load", old_name));
  Analysis after(snapshot, overlay_files(changed, analysis.files()));
  find_new_findings(analysis, after, *changes, Name(old_name), obstacles);
  find_leftovers(after, symbol, old_name, obstacles);
  if (obstacles.empty() && changes->moves.empty()) find_other_sql(analysis, after, obstacles);
  if (obstacles.empty()) return changes;
  return std::unexpected(refusal_text(old_name, std::move(obstacles)));
}

Renaming rename_file(Analysis& analysis, const std::string& old_path, const std::string& new_path) {
  const project::Node* const node = node_named_by_file(analysis.project(), old_path);
  const lineage::Relation* const relation =
      node == nullptr ? nullptr : analysis.snapshot().find_relation(node->id);
  if (relation == nullptr || node->name == file_stem(new_path)) return {};
  const auto reads_it = [&](const lineage::RelationPtr& reader) {
    return reader->location.file && std::ranges::contains(reader->depends_on, node->id);
  };

  Changes changes = edits_of_model(analysis, *relation, file_stem(new_path));
  const auto is_edited = [&](const std::string& path) {
    return std::ranges::any_of(changes.edits,
                               [&](const TextEdit& edit) { return edit.location.file->path() == path; });
  };
  const bool macro_refers =
      std::ranges::any_of(analysis.project().packages.front().macro_files,
                          [&](const SourceFilePtr& file) { return is_edited(file->path()); });
  for (const lineage::RelationPtr& reader : analysis.snapshot().relations) {
    if (reads_it(reader) && !macro_refers && !is_edited(reader->location.file->path())) {
      return std::unexpected(formatted("the refs to `{}` were left as they are: {} computes one",
                                       node->name.text(), reader->location.file->path()));
    }
  }
  return changes;
}

}  // namespace headwater::ide
