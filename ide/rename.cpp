#include "ide/rename.h"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "base/format.h"
#include "base/text.h"
#include "ide/navigation.h"
#include "ide/rename_checks.h"
#include "ide/template_support.h"
#include "parser/syntax.h"
#include "semantic/dialect.h"

namespace headwater::ide {
namespace {

using Kind = resolved::Definition::Kind;

struct Target {
  Name name;
  Column origin;
  bool needs_alias = false;  ///< `origin` is a select item that names a column which we cannot rename.
};

bool is_select_item(const Column& column) {
  const Local* const local = std::get_if<Local>(&column);
  return local != nullptr && local->definition().kind == Kind::kColumn;
}

/// Whether the user's own SQL gives the column its name.
bool owns_name(Analysis& analysis, const Column& origin) {
  const Location place = place_of(analysis, origin);
  const project::Project& project = analysis.project();
  return place.file && project.installed_package_of(place.file->path()) == nullptr &&
         (is_select_item(origin) || !project.kind->names_models_by_file);
}

constexpr const char* kWhatCanBeRenamed =
    "only a column, a CTE, an alias, a model, a macro or a variable can be renamed";

bool is_template_name(const Analysis& analysis, const Symbol& symbol) {
  return analysis.templates() != nullptr && !column_of(symbol) && symbol.as<Local>() == nullptr &&
         symbol.as<StarSymbol>() == nullptr && symbol.as<DocsSymbol>() == nullptr;
}

std::expected<Target, std::string> find_target(Analysis& analysis, const Symbol& symbol) {
  const std::optional<Column> column = column_of(symbol);
  const Local* const local = symbol.as<Local>();
  if (!column) {
    if (local == nullptr || local->definition().kind == Kind::kFunction)
      return std::unexpected(kWhatCanBeRenamed);
    return Target{local->definition().name, *local};
  }
  const Name name = symbol.location.file ? Name(without_quotes(symbol.location).text())
                                         : symbol.as<lineage::ColumnName>()->column;
  const std::vector<Column> chain = upstream_chain(analysis, *column, Follow::kName);
  for (const Column& candidate : std::views::reverse(chain)) {
    if (owns_name(analysis, candidate)) return Target{name, candidate, &candidate != &chain.back()};
  }
  const auto* const stored = std::get_if<lineage::ColumnName>(&chain.back());
  return std::unexpected(formatted("`{}` is named by `{}`, not by this project's SQL; give it an alias first",
                                   name.text(), stored == nullptr ? "the engine" : stored->relation.text()));
}

/// Whether a string of a template may give the name: one in a tag that prints it, in a list of columns to
/// leave out, or among those that such a file sets or loops over. Whether it does shows in the analysis after
/// the edits.
bool may_give_name(const Lexeme& string, Name name, const SourceFile& file,
                   const jinja::ScannedTemplate& scanned, const Usages& usages) {
  if (const CallSite* const call = call_around(scanned.calls, string.span.begin)) {
    if (call->is("ref") || call->is("source") || call->is("var") || call->is("config")) return false;
    const std::string_view keyword = call->arguments[call->argument_at(string.span.begin)].keyword;
    if (keyword == "except" || keyword == "exclude") return true;
  }
  const jinja::Tag& tag = *scanned.tag_at(string.span.begin);
  const bool is_listed =
      equals_ignoring_case(string.text, name.text()) && (tag.keyword == "set" || tag.keyword == "for");
  return std::ranges::any_of(usages.occurrences, [&](const Origin& use) {
    return !use.is_exact && use.location.file->path() == file.path() &&
           (is_listed || tag.span.contains(use.location.span.begin));
  });
}

void add_template_strings(Analysis& analysis, const Usages& usages, Name name,
                          std::vector<Location>& places) {
  for (const engine::Inspection* const inspection : usages.files) {
    const SourceFilePtr& file = inspection->file;
    if (analysis.templates() == nullptr || project::is_yaml_path(file->path())) continue;
    const jinja::ScannedTemplate scanned = jinja::scan(file->text());
    for (const Lexeme& token : scanned.lexemes) {
      if (token.kind != Lexeme::Kind::kString) continue;
      for (const Span word : find_word(file->text(), token.content, name.text())) {
        if (may_give_name(token, name, *file, scanned, usages)) places.push_back({file, word});
      }
    }
  }
}

/// Also adds the places that find the column by its name without spelling it, as a natural join does.
std::vector<TextEdit> edits_for(Analysis& analysis, const Target& target, const Usages& usages,
                                std::string_view new_name, Obstacles& obstacles) {
  const Location origin = place_of(analysis, target.origin);
  std::vector<Location> places;
  const auto spells_it = [&](const Location& place) {
    return equals_ignoring_case(without_quotes(place).text(), target.name.text());
  };
  const bool can_take_alias =
      target.needs_alias && origin.text().find_first_of("{@") == std::string_view::npos;
  if (spells_it(origin) || can_take_alias) places.push_back(origin);
  for (const Origin& occurrence : usages.occurrences) {
    if (!occurrence.is_exact) continue;
    if (to_lower(occurrence.location.text()).contains(target.name.lower().text())) {
      places.push_back(occurrence.location);
    } else {
      obstacles.push_back({occurrence.location, "this finds the column by its name"});
    }
  }
  if (!spells_it(origin) && target.needs_alias && !can_take_alias)
    obstacles.push_back({origin, "the template prints the name, where it would need an alias"});
  add_template_strings(analysis, usages, target.name, places);
  for (const lineage::ColumnName& column : usages.stored)
    std::ranges::move(analysis.mentions_outside_sql(column), std::back_inserter(places));
  sort_locations(places);

  std::vector<TextEdit> edits;
  for (const Location& place : places) {
    if (target.needs_alias && place.span == origin.span && place.file->path() == origin.file->path()) {
      edits.push_back({place, formatted("{} as {}", place.text(), new_name)});
    } else if (analysis.templates() != nullptr) {
      edits.push_back(analysis.templates()->edit_of_mention(analysis, place, new_name));
    } else {
      // Quotes go, or the new name would keep its letter case here and be folded elsewhere.
      edits.push_back({place, std::string(new_name)});
    }
  }
  sort_edits(edits);
  return edits;
}

/// Analyses the project as it would be after the changes.
void find_damage(Analysis& analysis, const Usages& usages, const Target& target, const Changes& changes,
                 const WhatIf& what_if, Obstacles& obstacles) {
  const Overlays changed = changed_files(changes, *analysis.files());
  const engine::SnapshotPtr snapshot = what_if(changed);
  if (!snapshot)
    return obstacles.push_back({place_of(analysis, target.origin), "the project would no longer load"});
  Analysis after(snapshot, overlay_files(changed, analysis.files()));
  Obstacles found;
  find_new_findings(analysis, after, changes, target.name, found);
  find_changed_meanings(usages, target.name, after, found);
  find_unanalysed_uses(usages, target.name, after, found);

  // Where a template still prints the old name, that says more than the error which follows.
  for (const Obstacle& obstacle : found) {
    const auto is_there = [&](const Origin& use) {
      return !use.is_exact && use.location.file->path() == obstacle.location.file->path() &&
             use.location.start().line == obstacle.location.start().line;
    };
    const auto use = std::ranges::find_if(usages.occurrences, is_there);
    const bool is_stuck = use != usages.occurrences.end() && obstacle.why.starts_with("it would cause");
    obstacles.push_back(is_stuck ? Obstacle{use->in_macro.file ? use->in_macro : use->location,
                                            "the template prints the name"}
                                 : obstacle);
  }
}

}  // namespace

std::expected<Location, std::string> prepare_rename(Analysis& analysis, const Cursor& cursor) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  if (!symbol) return std::unexpected(kWhatCanBeRenamed);
  if (is_template_name(analysis, *symbol)) return symbol->location;
  return find_target(analysis, *symbol).transform([&](const Target& /*target*/) {
    return without_quotes(symbol->location);
  });
}

Renaming rename(Analysis& analysis, const Symbol& symbol, std::string_view new_name, const WhatIf& what_if) {
  if (is_template_name(analysis, symbol)) return rename_template_name(analysis, symbol, new_name, what_if);
  const std::expected<Target, std::string> target = find_target(analysis, symbol);
  if (!target) return std::unexpected(target.error());
  if (new_name.empty() || parser::needs_quotes(analysis.dialect().syntax(), new_name))
    return std::unexpected(formatted("`{}` is reserved or is not a plain name", new_name));

  const Usages usages = usages_of(analysis, target->origin);
  Obstacles obstacles;
  Changes changes{edits_for(analysis, *target, usages, new_name, obstacles)};
  find_packaged_edits(analysis, changes.edits, obstacles);
  const std::size_t earlier = obstacles.size();
  find_collisions(usages, Name(new_name), obstacles);
  // After a collision, all that the analysis finds follows from it.
  if (obstacles.size() == earlier) find_damage(analysis, usages, *target, changes, what_if, obstacles);
  if (obstacles.empty() && changes.empty())
    obstacles.push_back({place_of(analysis, target->origin), "the template prints the name"});
  if (obstacles.empty()) return changes;
  return std::unexpected(refusal_text(target->name.text(), std::move(obstacles)));
}

Renaming rename(Analysis& analysis, const Cursor& cursor, std::string_view new_name, const WhatIf& what_if) {
  const std::optional<Symbol> symbol = symbol_at(analysis, cursor);
  return symbol ? rename(analysis, *symbol, new_name, what_if) : std::unexpected(kWhatCanBeRenamed);
}

}  // namespace headwater::ide
