// The order in which a name is tried as a column, an alias, a row and a name of an outer query.

#include "semantic/bind/lookup.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "semantic/bind/hidden_table.h"
#include "semantic/types/type_names.h"

namespace headwater::semantic::binder {
namespace {

using Sources = std::span<const Source>;
using Answer = std::optional<NameTarget>;

AliasRule alias_rule(const Context& context, const Scope& scope) {
  const AliasRule rule = context.rules.aliases_in(scope.clause);
  if (!scope.within.aggregate || rule == AliasRule::kHidden) return rule;
  const AliasesInAggregates in_aggregates = context.rules.aliases_in_aggregates;
  if (in_aggregates == AliasesInAggregates::kHidden) return AliasRule::kHidden;
  const bool shadows = rule == AliasRule::kAliasFirst && in_aggregates == AliasesInAggregates::kMayShadow;
  return shadows ? rule : AliasRule::kColumnFirst;
}

bool settles_ambiguity(const Context& context, const Scope& scope) {
  const bool sees_tables_alone =
      scope.clause == Clause::kWhere || (scope.clause == Clause::kSelect && scope.within.window_order);
  return context.has(NameFeature::kAliasSettlesAmbiguity) &&
         !(sees_tables_alone && context.has(NameFeature::kWhereKeepsAmbiguity));
}

/// The select item with that name, if the clause can see it. The last one with an alias goes before any that
/// only passes a column on.
std::optional<std::size_t> find_item(const Context& context, const Scope& scope, Name name) {
  if (alias_rule(context, scope) == AliasRule::kHidden) return std::nullopt;
  std::optional<std::size_t> found;
  const ColumnList& output = *scope.output;
  for (std::size_t index = output.find(name); index != ColumnList::kEnd; index = output.find_before(index)) {
    if (!has_name(context, output[index], name)) continue;
    if (scope.items[index].aliased) return index;
    found = index;
  }
  return found;
}

const Slot* find_lambda_parameter(const Scope& scope, Name name) {
  for (const Slot& parameter : std::views::reverse(scope.lambda_parameters)) {
    if (parameter.name.lower() == name.lower()) return &parameter;
  }
  return nullptr;
}

/// `_partitiontime` and `$path` are no table's own columns, but `oid` may well be.
bool looks_reserved(Name name) { return name.text().starts_with('_') || name.text().contains('$'); }

bool may_have_fields(Type type) {
  return type.is_unknown() || type.kind() == TypeKind::kVariant || !type.fields().empty();
}

/// Whether the select is grouped, and not by the column of that name.
bool is_ungrouped(const Scope& scope, Name name) {
  const bool is_grouped =
      scope.grouping.has_keys || scope.tally.aggregates > 0 || scope.clause == Clause::kHaving;
  return is_grouped && !scope.grouping.is_key(name.lower().hash(), 0);
}

/// Whether the item's aggregates and windows may stand where the scope is.
bool admits(const Scope& scope, const Item& item) {
  return (item.holds.aggregates == 0 || (scope.allows_aggregates() && !scope.within.aggregate)) &&
         (item.holds.windows == 0 || (scope.allows_windows() && !scope.within.aggregate));
}

NameTarget listed(const Matches& matches) {
  if (matches.other != nullptr) return {NameTarget::Ambiguous{matches}};
  return {NameTarget::Column{matches.source, matches.slot}};
}

NameTarget at_depth(NameTarget target, std::size_t depth) {
  target.depth = depth;
  return target;
}

class Lookup {
 public:
  Lookup(const Context& context, const Scope& start, ast::Path path)
      : context_(context), start_(start), path_(path), first_(context.stored(path.front())) {}

  /// Takes the first part for the whole name, and any others for its fields.
  NameTarget bare() const {
    if (Answer answer = outwards([&](const Scope& scope) { return bare_in(scope); })) return *answer;
    if (Answer answer = outwards([&](const Scope& scope) { return last_resort_in(scope); })) return *answer;
    if (const std::optional<UnknownReason> reason = context_.environment.hidden_variables())
      return {NameTarget::Hidden{*reason}};
    return missing();
  }

  NameTarget dotted() {
    std::size_t depth = 0;
    for (const Scope* scope = &start_; scope != nullptr; scope = scope->outer, ++depth) {
      if (find_lambda_parameter(*scope, first_) != nullptr) return bare();
      if (Answer answer = qualified_in(*scope, false)) return at_depth(*answer, depth);
      if (starts_with_column(*scope)) return bare();
    }
    if (Answer answer = outwards([&](const Scope& scope) { return qualified_in(scope, true); }))
      return *answer;
    const bool has_fields = context_.has(NameFeature::kDottedFields);
    if (first_miss_ && !(has_fields && is_alias_with_fields())) return *first_miss_;
    if (Answer answer = outwards([&](const Scope& scope) { return in_unnamed_source(scope); }))
      return *answer;
    if (context_.has(NameFeature::kSequenceMembers) && path_.back().name.lower() == "nextval")
      return {NameTarget::BuiltIn{bigint_type(context_.dialect)}, path_.size()};
    if (!has_fields) return missing();
    const NameTarget column = bare();
    const bool is_assumed = std::holds_alternative<NameTarget::Unlisted>(column.what);
    return is_assumed && means_aliased_table(context_, start_, path_) ? missing() : column;
  }

 private:
  /// The answer of the innermost scope that has one.
  template <typename Ask>
  Answer outwards(Ask ask) const {
    std::size_t depth = 0;
    for (const Scope* scope = &start_; scope != nullptr; scope = scope->outer, ++depth) {
      if (Answer answer = ask(*scope)) return at_depth(*answer, depth);
    }
    return std::nullopt;
  }

  Answer bare_in(const Scope& scope) const {
    if (const Slot* const parameter = find_lambda_parameter(scope, first_))
      return NameTarget{NameTarget::LambdaParameter{parameter}};
    const std::optional<std::size_t> item = find_item(context_, scope, first_);
    const AliasRule rule = alias_rule(context_, scope);
    if (item && rule == AliasRule::kAliasFirst) return NameTarget{NameTarget::Alias{*item}};

    const Sources sources = visible_sources(context_, scope);
    for (const Source& source : sources) {
      if (context_.same_name(source.name, first_) && (source.element || hides_column(source)))
        return NameTarget{NameTarget::Row{&source}};
    }
    const Matches matches = find_listed(context_, sources, first_);
    if (item && beats_column(scope, *item, matches)) return NameTarget{NameTarget::Alias{*item}};
    if (matches.slot != nullptr) return listed(matches);
    if (Answer answer = item ? item_or_unlisted(scope, *item, sources) : std::nullopt) return answer;
    if (Answer answer = special(scope, sources)) return answer;
    if (!may_have(sources, first_)) return std::nullopt;
    const bool may_be_hidden_item = scope.hidden_items && rule != AliasRule::kHidden;
    return NameTarget{NameTarget::Unlisted{.sources = sources,
                                           .is_only_reading = true,
                                           .may_be_foreign = may_be_hidden_item || may_be_outside(scope)}};
  }

  /// Where tables are values, a table's name comes before a column's. But with one pair of quotes round its
  /// whole path, the last part is no name of the table.
  bool hides_column(const Source& source) const {
    if (!context_.has(NameFeature::kValueTables) || path_.size() > 1 || source.qualified_only) return false;
    if (source.path.size() < 2 || !source.path.back().quoted) return true;
    const std::string_view last = source.path.back().span.in(context_.text);
    return last.starts_with('`') && !last.contains('.');
  }

  /// Whether the select item is meant, even though columns usually come first.
  bool beats_column(const Scope& scope, std::size_t item, const Matches& columns) const {
    if (columns.other != nullptr && settles_ambiguity(context_, scope)) return true;
    return scope.items[item].aliased && alias_rule(context_, scope) == AliasRule::kGroupedColumnFirst &&
           is_ungrouped(scope, first_);
  }

  /// For a select item whose name no source lists. Gives nothing if the name is that of an unlisted column
  /// which the select list has already read.
  Answer item_or_unlisted(const Scope& scope, std::size_t item, Sources sources) const {
    if (!may_have(sources, first_)) return NameTarget{NameTarget::Alias{item}};
    const bool passes_column = !scope.items[item].aliased && !is_field(scope.items[item]);
    if (passes_column || scope.assumed.contains(first_.lower())) return std::nullopt;
    if (!admits(scope, scope.items[item])) return NameTarget{NameTarget::Unlisted{sources}};
    return NameTarget{NameTarget::AliasOrUnlisted{item, sources}};
  }

  bool is_field(const Item& item) const {
    return item.node && context_.tree[item.node].kind == ast::ExprKind::kField;
  }

  bool may_be_outside(const Scope& inner) const {
    for (const Scope* scope = inner.outer; scope != nullptr; scope = scope->outer) {
      if (find_listed(context_, scope->sources, first_).slot != nullptr || may_have(scope->sources, first_))
        return true;
    }
    return false;
  }

  /// What a bare name can be besides a column, and would sooner be than an unlisted one.
  Answer special(const Scope& scope, Sources sources) const {
    if (Answer answer = whole_row(sources)) return answer;
    if (Answer answer = later_alias(scope, sources)) return answer;
    if (Answer answer = keyword(scope)) return answer;
    if (const std::optional<Type> type = context_.environment.find_variable(first_.lower()))
      return NameTarget{NameTarget::BuiltIn{*type, true}};
    return looks_reserved(first_) ? pseudo_column(sources, first_) : std::nullopt;
  }

  Answer whole_row(Sources sources) const {
    if (!context_.has(NameFeature::kWholeRows)) return std::nullopt;
    const auto source = std::ranges::find_if(
        sources, [&](const Source& it) { return is_called(context_, it, path_.first(1)); });
    if (source == sources.end()) return std::nullopt;
    const bool may_be_column = !context_.has(NameFeature::kValueTables) && may_have(sources, first_);
    // A table often has a column of its own name, but an alias is seldom chosen so.
    if (may_be_column && !source->aliased) return std::nullopt;
    return NameTarget{NameTarget::Row{&*source, may_be_column}};
  }

  Answer later_alias(const Scope& scope, Sources sources) const {
    constexpr std::size_t kLongestChain = 3;
    const bool is_in_from = scope.clause == Clause::kJoin || scope.clause == Clause::kFrom;
    if (!is_in_from || &scope != &start_ || scope.select == nullptr ||
        alias_rule(context_, scope) == AliasRule::kHidden)
      return std::nullopt;
    const auto item = std::ranges::find_if(scope.select->items, [&](const ast::SelectItem& each) {
      return context_.same_name(context_.stored(each.alias), first_) &&
             !std::ranges::contains(scope.early_items, &each);
    });
    if (item == scope.select->items.end()) return std::nullopt;
    if (scope.early_items.size() == kLongestChain)
      return NameTarget{NameTarget::Hidden{UnknownReason::kUnsupported}};
    // In `select trim(id) as id from a join b on id = ...`, the column is the likelier.
    if (scope.clause == Clause::kJoin && may_have(sources, first_)) return std::nullopt;
    return NameTarget{NameTarget::LaterAlias{&*item, sources}};
  }

  /// The `level` of CONNECT BY and its like, and the functions that need no brackets.
  Answer keyword(const Scope& scope) const {
    if (path_.front().quoted) return std::nullopt;
    const bool is_hierarchical = scope.select != nullptr && !scope.select->connect_by.empty();
    if (is_hierarchical && (fits_pattern(first_, "level") || fits_pattern(first_, "connect_by_is*")))
      return NameTarget{NameTarget::BuiltIn{bigint_type(context_.dialect)}};
    const Function* const function =
        path_.size() == 1 ? find_bare_function(context_.dialect, first_.text()) : nullptr;
    if (function == nullptr ||
        (has_trait(function, FunctionTrait::kYieldsToColumn) && may_have(scope.sources, first_)))
      return std::nullopt;
    const auto result = type_call(context_.dialect, *function, {});
    return result ? Answer(NameTarget{NameTarget::BuiltIn{result->type}}) : std::nullopt;
  }

  Answer pseudo_column(Sources sources, Name name) const {
    if (sources.empty()) return std::nullopt;
    for (const NameRules::PseudoColumn& column : context_.rules.pseudo_columns) {
      if (!fits_pattern(name, column.name.text())) continue;
      return NameTarget{NameTarget::BuiltIn{column.type == "unknown"
                                                ? Type::unknown(UnknownReason::kUnsupported)
                                                : parse_type(context_.dialect, column.type.text())}};
    }
    return std::nullopt;
  }

  Answer unlikely(Sources sources, Name name, bool qualified) const {
    if (Answer answer = pseudo_column(sources, name)) return answer;
    if (!may_have(sources, name, Likelihood::kUnlikely, qualified)) return std::nullopt;
    return NameTarget{NameTarget::Unlisted{sources, Likelihood::kUnlikely}};
  }

  /// It is asked only once no scope has a likelier answer.
  Answer last_resort_in(const Scope& scope) const {
    if (Answer answer = unlikely(visible_sources(context_, scope), first_, false)) return answer;
    if (!scope.hidden_items || context_.rules.aliases_in(scope.clause) == AliasRule::kHidden)
      return std::nullopt;
    return NameTarget{NameTarget::Hidden{*scope.hidden_items}};
  }

  /// While FROM is being bound, no source stands yet for the tables and aliases that a hole in it may hide.
  NameTarget missing() const {
    for (const Scope* scope = &start_; scope != nullptr; scope = scope->outer) {
      if (const std::optional<UnknownReason> hole = scope->hole())
        return {NameTarget::Hidden{*hole}, path_.size()};
    }
    return {NameTarget::Missing{}, path_.size()};
  }

  /// Whether the first part is a column of this scope, and the rest are its fields.
  bool starts_with_column(const Scope& scope) const {
    if (!context_.has(NameFeature::kDottedFields)) return false;
    const Slot* const column = find_listed(context_, visible_sources(context_, scope), first_).slot;
    // If a table has the name too, the column is only meant if it can have fields.
    return column != nullptr && (!first_miss_ || may_have_fields(column->type()));
  }

  bool is_alias_with_fields() const {
    const std::optional<std::size_t> item = find_item(context_, start_, first_);
    return item && may_have_fields((*start_.output)[*item].type());
  }

  /// A hole may have given a source any name.
  Answer in_unnamed_source(const Scope& scope) const {
    const auto source = std::ranges::find_if(scope.sources, &Source::any_name);
    if (source == scope.sources.end()) return std::nullopt;
    // The last source stands for what a syntax error may have hidden.
    if (source + 1 == scope.sources.end() && hides_no_table(context_, scope, path_.front()))
      return std::nullopt;
    return NameTarget{NameTarget::Hidden{source->relation.open().value_or(UnknownReason::kWarehouseCall)},
                      path_.size()};
  }

  /// Tries the longest qualifier first. `loosely` is as for `is_called`.
  Answer qualified_in(const Scope& scope, bool loosely) {
    for (std::size_t length = path_.size() - 1; length > 0; --length) {
      for (const Source& source : visible_sources(context_, scope)) {
        if (!is_called(context_, source, path_.first(length), loosely)) continue;
        const NameTarget target = member_of(source, length);
        if (!std::holds_alternative<NameTarget::Missing>(target.what))
          return or_ambiguous(scope, source, target);
        if (!first_miss_) first_miss_ = target;
      }
    }
    return std::nullopt;
  }

  /// `target` is what `source` has for a name that is qualified by its alias.
  NameTarget or_ambiguous(const Scope& scope, const Source& source, const NameTarget& target) const {
    const auto* const column = std::get_if<NameTarget::Column>(&target.what);
    if (column == nullptr || !source.aliased || !context_.has(NameFeature::kAmbiguousTwinAliases))
      return target;
    for (const Source& twin : visible_sources(context_, scope)) {
      if (&twin <= &source || !twin.aliased || twin.name != source.name) continue;
      const Matches other = find_listed(context_, {&twin, 1}, column->slot->name, true);
      if (other.slot != nullptr)
        return {NameTarget::Ambiguous{{&source, column->slot, &twin, other.slot}}, target.length};
    }
    return target;
  }

  /// What follows the source's name, which takes `length` parts.
  NameTarget member_of(const Source& source, std::size_t length) const {
    const Name name = context_.stored(path_[length]);
    const Matches matches = find_listed(context_, {&source, 1}, name, true);
    const bool is_hidden = context_.rules.using_lookup == UsingLookup::kBareOnly && source.is_merged(name);
    // The name of an array's element is a column too, but `item.item` is a field.
    if (!is_hidden && source.element &&
        (matches.slot == nullptr || source.element->type().kind() != TypeKind::kStruct))
      return {NameTarget::Row{&source}, length};
    NameTarget target;
    if (!is_hidden) target = matches.slot != nullptr ? listed(matches) : unlisted_member({&source, 1}, name);
    target.length = length + 1;
    target.qualifier = &source;
    return target;
  }

  NameTarget unlisted_member(Sources only, Name name) const {
    if (Answer answer = looks_reserved(name) ? pseudo_column(only, name) : std::nullopt) return *answer;
    if (may_have(only, name, Likelihood::kLikely, true)) return {NameTarget::Unlisted{only}};
    return unlikely(only, name, true).value_or(NameTarget());
  }

  const Context& context_;
  const Scope& start_;
  ast::Path path_;
  Name first_;
  Answer first_miss_;  ///< Of the first source that has the qualifier's name, but not the column.
};

}  // namespace

NameTarget lookup(const Context& context, const Scope& scope, ast::Path path) {
  Lookup search(context, scope, path);
  return path.size() == 1 ? search.bare() : search.dotted();
}

bool is_certain_name(const Context& context, const Scope& scope, const ast::Identifier& name) {
  const Name stored = context.stored(name);
  for (const Scope* each = &scope; each != nullptr; each = each->outer) {
    if (find_lambda_parameter(*each, stored) != nullptr ||
        find_listed(context, each->sources, stored).slot != nullptr || find_item(context, *each, stored)) {
      return true;
    }
  }
  return false;
}

bool may_be_name(const Context& context, const Scope& scope, const ast::Identifier& name) {
  for (const Scope* each = &scope; each != nullptr; each = each->outer) {
    if (may_have(each->sources, context.stored(name))) return true;
  }
  return is_certain_name(context, scope, name);
}

}  // namespace headwater::semantic::binder
