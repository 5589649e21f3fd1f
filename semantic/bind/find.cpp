#include "semantic/bind/find.h"

#include <algorithm>
#include <vector>

#include "base/format.h"
#include "base/spelling.h"
#include "semantic/types/typing.h"

namespace headwater::semantic::binder {
namespace {

/// A bare name is led to each open table that may have it, so the lineage grows with names times tables.
constexpr std::size_t kMostCandidateTables = 100;

bool is_hidden(const Source& source, Name name) { return source.qualified_only || source.is_merged(name); }
bool is_likely(const OpenPart& part) { return part.opens() && !part.unlikely; }

const Slot& assumed_column(Context& context, const OpenPart& part, Name name) {
  const Name table = part.pass.relation;
  const Fingerprint meaning = combine(table.hash(), name.lower().hash());
  const auto [entry, added] = context.assumed_columns.try_emplace(meaning);
  if (added) {
    const Type type = Type::unknown(part.reason);
    entry->second = {.name = name,
                     .operand = {.type = type},
                     .flow = context.flows.column(table, name, true),
                     .definition = context.define({.kind = resolved::Definition::Kind::kTableColumn,
                                                   .name = name,
                                                   .relation = table,
                                                   .type = type,
                                                   .assumed = true}),
                     .meaning = meaning,
                     .may_be_key = true};
  }
  return entry->second;
}

/// What the part's own relation calls the column, if the part can give it.
std::optional<Name> name_in(const OpenPart& part, Name name) {
  const std::optional<Name> original = part.pass.source_of(name);
  const bool is_no_guess =
      original && part.kind == OpenPart::Kind::kGuesses && part.guesses->find(*original) == ColumnList::kEnd;
  return is_no_guess ? std::nullopt : original;
}

Slot read_part(Context& context, const OpenPart& part, Name original) {
  Slot slot{.operand = {.type = Type::unknown(part.reason)},
            .meaning = combine(part.meaning, original.lower().hash())};
  switch (part.kind) {
    case OpenPart::Kind::kTable:
    case OpenPart::Kind::kRetired:
    case OpenPart::Kind::kStale: return assumed_column(context, part, original);
    case OpenPart::Kind::kFields:
      slot.flow =
          context.flows.follow(part.flow, original.lower() == part.whole ? kUnchanged : field_link(original));
      break;
    case OpenPart::Kind::kDerived: slot.flow = context.flows.follow(part.flow, {}); break;
    case OpenPart::Kind::kGuesses: slot.flow = (*part.guesses)[part.guesses->find(original)].flow; break;
  }
  return slot;
}

/// Gathers all the places that an unlisted column may come from.
class Assumption {
 public:
  Assumption(Context& context, Name name, Likelihood likelihood)
      : context_(context), name_(name), likelihood_(likelihood) {}

  /// Gives whether the source may have the column.
  bool ask(const Source& source) {
    bool has_it = false;
    for (const OpenPart& part : source.relation.parts) {
      // A guess makes no name likely, but adds to the lineage of one that is.
      const bool counts = likelihood_ == Likelihood::kUnlikely || is_likely(part) ||
                          (has_it && part.kind == OpenPart::Kind::kGuesses);
      const std::optional<Name> original = counts ? name_in(part, name_) : std::nullopt;
      if (!original) continue;
      add(source, part, read_part(context_, part, *original));
      has_it = true;
    }
    return has_it;
  }

  std::optional<Found> finish(Span span) {
    if (!found_) return std::nullopt;
    found_->slot.name = name_;
    if (edges_.size() > 1) {
      for (Edge& edge : edges_) edge.link.certain = edge.link.certain && found_->source != nullptr;
      found_->slot.flow = context_.flows.join(edges_);
      found_->slot.definition = {};
    }
    if (is_only_stale_) report_doubt(span);
    return found_;
  }

 private:
  void report_doubt(Span span) {
    if (!last_catalog_table_.empty()) {
      return context_.report(rules::kStaleCatalog, span,
                             formatted("the catalog has no column `{}` here", name_.text()),
                             context_.tables.at(last_catalog_table_).help);
    }
    SpellingSuggester suggester(name_.text());
    for (const Slot& slot : *last_source_->relation.columns) suggester.offer(slot.name.lower().text());
    context_.report({rules::kUnknownColumn.name, Severity::kWarning}, span,
                    formatted("no column `{}`, unless a snapshot has kept it from an earlier version",
                              name_.lower().text()),
                    suggester.help());
  }

  void add(const Source& source, const OpenPart& part, const Slot& slot) {
    edges_.push_back({slot.flow, part.pass.certain ? kUnchanged : kPerhapsUnchanged});
    is_only_stale_ = is_only_stale_ && part.is_doubtful();
    if (part.kind == OpenPart::Kind::kStale) last_catalog_table_ = part.pass.relation;
    last_source_ = &source;
    if (!found_) {
      found_ = {slot, &source};
      return;
    }
    found_->slot.meaning = combine(found_->slot.meaning, slot.meaning);
    if (found_->source != &source) found_->source = nullptr;
  }

  Context& context_;
  Name name_;
  Likelihood likelihood_;
  std::optional<Found> found_;
  std::vector<Edge> edges_;
  bool is_only_stale_ = true;
  Name last_catalog_table_;
  const Source* last_source_ = nullptr;
};

/// The columns of one source that have the name.
Matches find_in(const Context& context, const Source& source, Name name) {
  const ColumnList& columns = *source.relation.columns;
  const bool allows_copies = context.rules.duplicate_columns == DuplicateColumns::kAmbiguousIfDifferent;
  Matches matches;
  // The search runs from the last column to the first.
  for (std::size_t index = columns.find(name); index != ColumnList::kEnd;
       index = columns.find_before(index)) {
    const Slot& slot = columns[index];
    // A counted name is only given to a column of the final result.
    if (!has_name(context, slot, name) ||
        (slot.unnamed && context.rules.default_names == DefaultNames::kCounted))
      continue;
    if (matches.slot == nullptr || source.is_shadowed) {
      matches = {&source, &slot};
    } else if (!allows_copies || slot.meaning != matches.slot->meaning) {
      return {&source, &slot, &source, matches.slot};
    }
  }
  return matches;
}

}  // namespace

bool has_name(const Context& context, const Slot& slot, Name name) {
  return slot.any_case ? slot.name.lower() == name.lower() : context.same_name(slot.name, name);
}

std::optional<std::size_t> find_position(const Context& context, const ColumnList& columns, Name name) {
  std::optional<std::size_t> first;
  for (std::size_t index = columns.find(name); index != ColumnList::kEnd;
       index = columns.find_before(index)) {
    if (has_name(context, columns[index], name)) first = index;
  }
  return first;
}

std::span<const Source> visible_sources(const Context& context, const Scope& scope) {
  const bool is_cut_off = scope.clause == Clause::kJoin && context.rules.comma == Comma::kLooserThanJoin;
  return std::span(scope.sources).subspan(is_cut_off ? scope.join_start : 0);
}

bool is_called(const Context& context, const Source& source, ast::Path qualifier, bool loosely) {
  if (source.name.empty() || !context.same_name(source.name, context.stored(qualifier.back()))) {
    // A template may quote a table's name, in a letter case that only the warehouse knows.
    const bool differs_in_case = !source.path.empty() && source.name.lower() == qualifier.back().name.lower();
    if (!differs_in_case || !loosely) return false;
  }
  if (qualifier.size() > 1 && source.path.empty()) return false;
  if (qualifier.size() > std::max<std::size_t>(source.path.size(), 1) && !loosely) return false;
  for (std::size_t back = 2; back <= std::min(qualifier.size(), source.path.size()); ++back) {
    const ast::Identifier& part = source.path[source.path.size() - back];
    if (!part.hole && part.name.lower() != qualifier[qualifier.size() - back].name.lower()) return false;
  }
  return true;
}

Matches find_listed(const Context& context, std::span<const Source> sources, Name name, bool qualified) {
  Matches first;
  for (const Source& source : sources) {
    const Matches matches = find_in(context, source, name);
    if (matches.slot == nullptr || (!qualified && is_hidden(source, name))) continue;
    if (first.slot == nullptr) {
      first = matches;
      if (first.other != nullptr) break;
    } else if (!source.is_shadowed) {
      return {first.source, first.slot, &source, matches.other != nullptr ? matches.other : matches.slot};
    }
  }
  return first;
}

std::optional<Found> assume_column(Context& context, std::span<const Source> sources, Name name, Span span,
                                   Likelihood likelihood, bool qualified) {
  Assumption assumption(context, name, likelihood);
  std::size_t candidates = 0;
  for (const Source& source : sources) {
    if (source.relation.parts.empty() || (!qualified && is_hidden(source, name))) continue;
    if (candidates == kMostCandidateTables) {
      context.note_gap(UnknownReason::kUndeclaredSource, span,
                       formatted("`{}` may be a column of more than {} tables", name.text(), candidates));
      break;
    }
    if (assumption.ask(source)) ++candidates;
  }
  return assumption.finish(span);
}

bool may_have(std::span<const Source> sources, Name name, Likelihood likelihood, bool qualified) {
  const auto gives = [&](const OpenPart& part) {
    return (likelihood == Likelihood::kUnlikely || is_likely(part)) && name_in(part, name);
  };
  return std::ranges::any_of(sources, [&](const Source& source) {
    return (qualified || !is_hidden(source, name)) && std::ranges::any_of(source.relation.parts, gives);
  });
}

Slot seen_in(const Context& context, const Scope& scope, const Source* source, const Slot& slot) {
  Slot seen = slot;
  Type type = column_type(context.dialect, slot.type());
  if (source != nullptr) {
    if (source->nullable) type = type.nullable();
    // Two sources may give the same column for different rows.
    if (source->ordinal > 1) seen.meaning = combine(seen.meaning, source->ordinal);
    seen.may_be_key = seen.may_be_key && (source->holds_merged || !source->relation.table.empty());
  }
  if (!scope.not_null.empty() && scope.clause == Clause::kSelect) {
    const auto tested = scope.not_null.find(slot.name.lower());
    const Name qualifier = source == nullptr ? Name() : source->name.lower();
    if (tested != scope.not_null.end() &&
        (tested->second.empty() ? source == nullptr || !source->is_merged(slot.name)
                                : tested->second == qualifier)) {
      type = type.with_never_null(true);
    }
  }
  seen.operand = {.type = type, .form = Operand::Form::kColumn, .text = slot.name.text()};
  return seen;
}

}  // namespace headwater::semantic::binder
