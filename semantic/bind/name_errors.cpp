#include "semantic/bind/name_errors.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "semantic/bind/aggregate.h"

namespace headwater::semantic::binder {
namespace {

/// A suggestion looks at every column, so a statement that is wrong throughout gets only so many.
constexpr std::size_t kMaxSuggestions = 100;

bool wants_suggestion(const Context& context) {
  return !context.quiet && context.problems.size() < kMaxSuggestions;
}

/// Finds the column that was probably meant.
class ColumnSuggester {
 public:
  explicit ColumnSuggester(Name written) : written_(written), spelling_(written.lower().text()) {}

  void offer(const ColumnList& columns) {
    for (const Slot& slot : columns) {
      if (slot.unnamed || (best_ != nullptr && is_exact())) continue;
      spelling_.offer(slot.name.lower().text());
      if (slot.name.lower() == written_.lower() || slot.name.lower() == spelling_.best()) best_ = &slot;
    }
  }

  /// Gives the column's name, or the empty one.
  Name explain(const Context& context, const ast::Identifier& written, Problem& problem) const {
    if (best_ == nullptr) return {};
    const Name name = best_->name;
    if (is_exact() && has_name(context, *best_, context.stored(written))) return {};
    if (!is_exact() && trim(name.lower().text()) == written_.lower().text()) {
      problem.help = formatted("the column is called `{}`, with the white space", name.text());
    } else if (!best_->any_case && context.rules.is_case_sensitive() &&
               context.rules.stored(name, false) != name) {
      problem.help = formatted("did you mean `\"{}\"`? Its letter case needs the quotes", name.text());
    } else {
      const bool writes_lower =
          !written.quoted && written.name == written.name.lower() && context.rules.is_case_sensitive();
      problem.help = formatted("did you mean `{}`?", (writes_lower ? name.lower() : name).text());
    }
    if (!best_->place.empty())
      problem.notes.push_back(note_at(best_->place, formatted("`{}` is defined here", name.text())));
    return name;
  }

 private:
  bool is_exact() const { return best_->name.lower() == written_.lower(); }

  Name written_;
  SpellingSuggester spelling_;
  const Slot* best_ = nullptr;
};

void note_sources(std::span<const Source> sources, Problem& problem) {
  constexpr std::size_t kMaxNotes = 3;
  if (!problem.notes.empty() || sources.size() > kMaxNotes) return;
  for (const Source& source : sources) {
    if (source.place.empty() || source.name.empty()) continue;
    problem.notes.push_back(note_at(source.place, formatted("`{}` is defined here", source.name.text())));
  }
}

/// Why a select alias of that name cannot be read here. Empty if there is none.
std::string explain_alias(const Context& context, const Scope& scope, const ast::Identifier& name) {
  if (scope.select == nullptr) return {};
  const auto item = std::ranges::find_if(scope.select->items, [&](const ast::SelectItem& each) {
    return context.same_name(context.stored(each.alias), context.stored(name)) &&
           !each.span.contains(name.span);
  });
  if (item == scope.select->items.end()) return {};
  const std::string_view alias = name.name.text();
  if (context.rules.aliases_in(scope.clause) == AliasRule::kHidden) {
    return formatted(
        "`{}` is a select alias, which {} does not allow {}: repeat its expression, or use a CTE", alias,
        context.dialect.name(),
        scope.clause == Clause::kOrderBy || scope.clause == Clause::kGroupBy
            ? formatted("within an expression of {}", clause_name(scope.clause))
            : formatted("in {}", clause_name(scope.clause)));
  }
  if (item->span.begin > name.span.begin)
    return formatted("the alias `{}` is only defined further on in the select list", alias);
  return formatted("`{}` is a select alias, which {} does not allow in an aggregate", alias,
                   context.dialect.name());
}

/// What a closed table of the statement has to say about a column that it lacks. Mostly nothing.
std::string help_of_tables(const Context& context) {
  for (const auto& [id, schema] : context.tree.tables) {
    const std::string& help = context.tables.at(id).help;
    if (schema && !schema->may_be_stale() && !help.empty()) return help;
  }
  return {};
}

std::string described(const Source& source) {
  if (source.holds_merged) return "a USING clause";
  return source.name.empty() ? "a subquery" : formatted("`{}`", source.name.text());
}

}  // namespace

Value report_unknown_column(Context& context, Scope& scope, const ast::Identifier& name) {
  Value value = unknown_value(scope, name.span, UnknownReason::kEarlierError);
  value.name = context.stored(name);
  context.record(value, ast::ExprKind::kColumnRef, value.name);
  Problem problem{.rule = rules::kUnknownColumn,
                  .span = name.span,
                  .message = formatted("no column `{}` in scope", name.name.text())};
  if (wants_suggestion(context)) {
    problem.help = explain_alias(context, scope, name);
    if (problem.help.empty()) {
      ColumnSuggester suggester(name.name);
      for (const Scope* each = &scope; each != nullptr; each = each->outer) {
        for (const Source& source : visible_sources(context, *each))
          suggester.offer(*source.relation.columns);
      }
      if (scope.clause == Clause::kOrderBy || context.rules.aliases_in(scope.clause) != AliasRule::kHidden) {
        suggester.offer(*scope.output);
      }
      value.meant = suggester.explain(context, name, problem);
      note_sources(scope.sources, problem);
    }
    if (problem.help.empty() && name.quoted && context.text[name.span.begin] == '"') {
      problem.help = "double quotes make a name; a string takes single quotes";
    }
    if (problem.help.empty()) problem.help = help_of_tables(context);
  }
  context.report(std::move(problem));
  return value;
}

Name report_missing_column(Context& context, std::span<const Source> sources, const ast::Identifier& name,
                           std::string_view where) {
  Problem problem{.rule = rules::kUnknownColumn,
                  .span = name.span,
                  .message = formatted("no column `{}` {}", name.name.text(), where)};
  Name meant;
  if (sources.size() == 1 && sources.front().is_merged(name.name)) {
    problem.help = formatted("USING has joined it into one column: write `{}` alone", name.name.text());
  } else if (wants_suggestion(context)) {
    ColumnSuggester suggester(name.name);
    for (const Source& source : sources) suggester.offer(*source.relation.columns);
    meant = suggester.explain(context, name, problem);
    note_sources(sources, problem);
    if (problem.help.empty()) problem.help = help_of_tables(context);
  }
  context.report(std::move(problem));
  return meant;
}

void report_unknown_qualifier(Context& context, const Scope& scope, ast::Path qualifier) {
  const Name name = qualifier.back().name;
  Problem problem{.rule = rules::kUnknownColumn,
                  .span = qualifier.front().span.to(qualifier.back().span),
                  .message = formatted("no table `{}` in scope", spelled(qualifier))};
  SpellingSuggester suggester(name.text());
  for (const Scope* each = &scope; each != nullptr && wants_suggestion(context); each = each->outer) {
    for (const Source& source : each->sources) {
      if (is_called(context, source, qualifier)) {
        problem.help = formatted("ON cannot see `{}` across the comma: use CROSS JOIN there", name.text());
      } else if (source.aliased && source.original.lower() == name.lower()) {
        problem.help = formatted("FROM calls it `{}`", source.name.text());
      }
      suggester.offer(source.name.text());
    }
  }
  if (problem.help.empty()) problem.help = suggester.help();
  context.report(std::move(problem));
}

void report_ambiguous_column(Context& context, const ast::Identifier& name, const Matches& matches) {
  const std::string_view column = name.name.text();
  const Source& first = *matches.source;
  const Source& second = *matches.other_source;
  Problem problem{.rule = rules::kAmbiguousColumn, .span = name.span};
  if (&first == &second) {
    problem.message =
        formatted("`{}` is ambiguous: {} has two columns of that name", column, described(first));
    problem.help = "give one of them another name";
  } else {
    problem.message =
        formatted("`{}` is ambiguous: both {} and {} have it", column, described(first), described(second));
    if (!first.name.empty() && !second.name.empty() && first.name != second.name) {
      problem.help = formatted("write `{0}.{2}` or `{1}.{2}`", first.name.text(), second.name.text(), column);
    }
  }
  // A column that only a description lists may not exist, so the engine may find no ambiguity. That is at
  // most a warning, and nothing if the description gives no type either, since such lists are often copied.
  const auto is_doubtful = [](const Slot* slot) { return slot->is_described && slot->type().is_unknown(); };
  if (is_doubtful(matches.slot) || is_doubtful(matches.other)) return;
  if (matches.slot->is_described || matches.other->is_described) problem.rule.severity = Severity::kWarning;
  for (const Slot* slot : {matches.slot, matches.other}) {
    if (!slot->place.empty()) problem.notes.push_back(note_at(slot->place, "it may be this column"));
  }
  context.report(std::move(problem));
}

}  // namespace headwater::semantic::binder
