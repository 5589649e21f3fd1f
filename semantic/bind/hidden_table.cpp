#include "semantic/bind/hidden_table.h"

#include <algorithm>

#include "base/format.h"
#include "base/words.h"
#include "semantic/bind.h"

namespace headwater::semantic::binder {
namespace {

bool is_qualifier(std::string_view text, Span word) { return text.substr(word.end).starts_with('.'); }

/// Whoever writes `o.status` would also write `o.orders.id` for the field of a struct.
bool qualifies_columns(const Context& context, const Scope& scope, const Source& source) {
  if (scope.select == nullptr) return false;
  const std::string to_struct = formatted("{}.{}", source.name.text(), source.original.text());
  return find_word(context.text, scope.select->span, to_struct).empty() &&
         std::ranges::any_of(find_word(context.text, scope.select->span, source.name.text()),
                             [&](Span word) { return is_qualifier(context.text, word); });
}

}  // namespace

bool means_aliased_table(const Context& context, const Scope& scope, ast::Path path) {
  const Name table = path[path.size() - 2].name.lower();
  return std::ranges::any_of(scope.sources, [&](const Source& source) {
    if (!source.aliased || source.is_function || source.original.lower() != table ||
        source.name.lower() == table)
      return false;
    const ColumnList& columns = *source.relation.columns;
    return columns.find(path.back().name) != ColumnList::kEnd ||
           (path.size() == 2 && qualifies_columns(context, scope, source));
  });
}

bool hides_no_table(const Context& context, const Scope& scope, const ast::Identifier& name) {
  if (scope.incomplete() != UnknownReason::kEarlierError || scope.select->from.empty()) return false;
  const std::span<const Problem> errors = context.options.syntax_errors;
  const Span first_table = scope.select->from.front()->span;
  // A name right before the error may only be a qualifier by the work of the repair.
  const auto is_beside = [&](const Problem& error) { return touches(error.span, name.span.end); };
  return !errors.empty() && errors.back().span.begin < first_table.begin &&
         std::ranges::none_of(errors, is_beside) &&
         std::ranges::all_of(
             find_word(context.text, name.name.text()),
             [&](Span word) { return is_qualifier(context.text, word); });
}

}  // namespace headwater::semantic::binder
