#include "ide/code_actions.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "ide/scope.h"
#include "ide/symbol.h"
#include "ide/template_support.h"

namespace headwater::ide {
namespace {

using Actions = std::vector<CodeAction>;

Changes replacing(Location location, std::string text) {
  return {.edits = {{std::move(location), std::move(text)}}};
}

/// The name in "did you mean `amount`?", or empty.
std::string_view suggestion_in(std::string_view help) {
  constexpr std::string_view kOpening = "did you mean `";
  if (!help.starts_with(kOpening)) return {};
  help.remove_prefix(kOpening.size());
  return help.substr(0, help.find('`'));
}

/// Replaces the last word of the finding's text that its message names, such as `amont` in `o.amont`.
void add_suggestion(const Diagnostic& finding, Actions& actions) {
  const std::string_view suggestion = suggestion_in(finding.help);
  if (suggestion.empty()) return;
  const Location& location = finding.location;
  std::optional<Span> misspelt;
  for (const Lexeme& token : jinja::scan_expression(location.file->text(), location.span)) {
    const bool is_named = finding.message.contains(formatted("{}`", token.text));
    if (token.kind != Lexeme::Kind::kOther && is_named && token.text != suggestion) misspelt = token.content;
  }
  if (misspelt)
    actions.push_back({formatted("Change to `{}`", suggestion),
                       replacing({location.file, *misspelt}, std::string(suggestion)), &finding, true});
}

void add_qualifiers(Analysis& analysis, const SourceFilePtr& file, const Diagnostic& finding,
                    Actions& actions) {
  const Name column = Name(finding.location.text()).lower();
  for (const InspectedStatement& statement : analysis.inspect(file).statements) {
    const std::optional<std::uint32_t> offset = rendered_offset(statement, finding.location.span.begin);
    if (!offset) continue;
    const resolved::Tree& tree = tree_of(statement);
    for (const resolved::Source* const source : sources_at(tree, *offset)) {
      const auto is_it = [&](resolved::DefinitionId index) { return tree[index].name.lower() == column; };
      if (source->name.empty() || std::ranges::none_of(source->columns, is_it)) continue;
      const std::string qualified =
          formatted("{}.{}", as_identifier(analysis.dialect(), source->name), finding.location.text());
      actions.push_back(
          {formatted("Qualify as `{}`", qualified), replacing(finding.location, qualified), &finding});
    }
    return;
  }
}

/// The comment goes at the end of the finding's line, unless that lies within a tag or a string.
void add_suppression(Analysis& analysis, const Diagnostic& finding, Actions& actions) {
  const SourceFilePtr& file = finding.location.file;
  const std::uint32_t end = file->line_span(finding.location.start().line).end;
  const bool is_yaml = project::is_yaml_path(file->path());
  const project::ScannedSql scanned = is_yaml ? project::ScannedSql() : analysis.scan(file);
  const auto holds_end = [&](const Lexeme& token) { return token.span.begin < end && end < token.span.end; };
  if (scanned.jinja.tag_at(end) != nullptr || std::ranges::any_of(scanned.sql, holds_end) ||
      std::ranges::any_of(scanned.jinja.comments, holds_end))
    return;
  actions.push_back({formatted("Ignore `{}` on this line", finding.rule.name),
                     replacing({file, {end, end}}, formatted("  {} headwater: ignore[{}]",
                                                             is_yaml ? "#" : "--", finding.rule.name)),
                     &finding});
}

void add_expansion(Analysis& analysis, const Cursor& cursor, Actions& actions) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  const StarSymbol* const star = symbol ? symbol->as<StarSymbol>() : nullptr;
  // With EXCLUDE, REPLACE and the like, the list would have to say more than names.
  if (star == nullptr || star->star->open || star->star->columns.empty() ||
      !symbol->location.text().ends_with('*'))
    return;
  const resolved::Tree& tree = tree_of(*star->statement);
  const std::vector<const resolved::Source*> sources = sources_at(tree, star->star->span.begin);
  const std::string_view qualifier = symbol->location.text().substr(0, symbol->location.span.size() - 1);
  std::vector<std::string> items;
  std::vector<std::pair<const resolved::Source*, resolved::DefinitionId>> taken;
  for (const resolved::DefinitionId column : star->star->columns) {
    const Name name = tree[column].name;
    const auto has_name = [&](const resolved::Source* source) {
      return std::ranges::any_of(source->columns, [&](resolved::DefinitionId other) {
        return tree[other].name.lower() == name.lower();
      });
    };
    const auto owner = std::ranges::find_if(sources, [&](const resolved::Source* source) {
      return std::ranges::contains(source->columns, column) &&
             !std::ranges::contains(taken, std::pair(source, column));
    });
    std::string item(qualifier);
    if (qualifier.empty() && owner != sources.end() && std::ranges::count_if(sources, has_name) > 1) {
      item = as_identifier(analysis.dialect(), (*owner)->name) + ".";
      taken.emplace_back(*owner, column);
    }
    items.push_back(item + as_identifier(analysis.dialect(), name));
  }
  actions.push_back({"Expand `*`", replacing(symbol->location, join(items, ", "))});
}

/// The model whose entry in YAML the cursor is in, or else, with `takes_file`, the one that its file makes.
/// Null for none.
const project::Node* described_model(const Analysis& analysis, const Cursor& cursor, bool takes_file) {
  const project::Project& project = analysis.project();
  const project::Node* found = analysis.node_described_at(
      cursor.file->path(), cursor.file->line_span(cursor.file->position_of(cursor.offset).line).end);
  const std::span<const project::NodePosition> own = project.nodes_in(cursor.file->path());
  if (found == nullptr && own.size() == 1 && takes_file) found = project.nodes[own.front()].get();
  return found != nullptr && found->kind == project::NodeKind::kModel ? found : nullptr;
}

/// Each is offered if it does more than the one before.
void add_property_updates(Analysis& analysis, const Cursor& cursor, Actions& actions) {
  const auto asks_for_it = [](const CodeAction& other) {
    return other.fixes != nullptr && other.fixes->rule.name == "undocumented-column";
  };
  const bool takes_file = cursor.offset == 0 || std::ranges::any_of(actions, asks_for_it);
  const project::Node* const model =
      analysis.templates() == nullptr ? nullptr : described_model(analysis, cursor, takes_file);
  if (model == nullptr) return;
  PropertyRequest request{[&](const lineage::Relation& relation) { return relation.id == model->id; }};
  Overlays offered;
  const auto offer = [&](std::string_view how) {
    Changes changes = analysis.templates()->update_properties(analysis, request).changes;
    Overlays files = changed_files(changes, *analysis.files());
    if (files.empty() || files == offered) return;
    offered = std::move(files);
    actions.push_back({formatted("Update the YAML of `{}`{}", model->name.text(), how), std::move(changes)});
  };
  offer("");
  request.adds_types = true;
  offer(", with types");
  request.adds_contracts = true;
  offer(", with a contract");
}

}  // namespace

std::vector<CodeAction> code_actions(Analysis& analysis, const Location& range) {
  Actions actions;
  for (const Diagnostic& finding : analysis.snapshot().diagnostics) {
    const Location& place = finding.location;
    if (place.file->path() != range.file->path() || place.span.end < range.span.begin ||
        range.span.end < place.span.begin || place.file->text() != range.file->text())
      continue;
    add_suggestion(finding, actions);
    if (finding.rule == rules::kAmbiguousColumn) add_qualifiers(analysis, range.file, finding, actions);
    add_suppression(analysis, finding, actions);
  }
  add_expansion(analysis, {range.file, range.span.begin}, actions);
  add_property_updates(analysis, {range.file, range.span.begin}, actions);
  return actions;
}

}  // namespace headwater::ide
