#include "semantic/bind/column_reads.h"

#include <algorithm>
#include <variant>

namespace headwater::semantic::binder {
namespace {

template <typename... Kinds>
bool is_one_of(const NameTarget& target) {
  return (std::holds_alternative<Kinds>(target.what) || ...);
}

/// `reads` is sorted.
void add_aliases(const resolved::Tree& tree, std::span<UnverifiedRead> reads) {
  for (const resolved::Definition& item : tree.definitions) {
    if (!item.expression) continue;
    const resolved::Expression* value = &tree[item.expression];
    while (value->kind == ast::ExprKind::kCast && !value->children.empty()) value = &tree.child(*value, 0);
    if (value->kind != ast::ExprKind::kColumnRef && value->kind != ast::ExprKind::kField) continue;
    const auto read = std::ranges::lower_bound(reads, value->span.end, {},
                                               [](const UnverifiedRead& each) { return each.span.end; });
    const bool has_alias = item.span.begin >= tree[item.expression].span.end;
    if (has_alias && read != reads.end() && read->span.end == value->span.end)
      read->alias = item.name.lower();
  }
}

}  // namespace

void note_column_read(Context& context, const NameTarget& target, const ast::Identifier& name,
                      const Value& value) {
  using Target = NameTarget;
  if (is_one_of<Target::Row, Target::LambdaParameter, Target::BuiltIn>(target)) return;
  if (!is_one_of<Target::Unlisted, Target::Hidden>(target))
    return context.verified_reads.push_back(name.span);
  const DefinitionId column = value.node ? context.tree[value.node].definition : DefinitionId();
  context.unverified_reads.push_back(
      {name.span, name.name.lower(), column ? context.tree[column].relation : Name()});
}

void note_field_read(Context& context, const Value& base, const ast::Identifier& field) {
  if (base.type().is_unknown()) context.unverified_reads.push_back({field.span, field.name.lower()});
  if (base.type().kind() == TypeKind::kStruct) context.verified_reads.push_back(field.span);
}

void list_column_reads(Context& context, BoundStatement& bound) {
  std::vector<Span>& verified = context.verified_reads;
  std::ranges::sort(verified);
  verified.erase(std::ranges::unique(verified).begin(), verified.end());
  bound.verified_reads = verified.size();

  std::vector<UnverifiedRead>& reads = context.unverified_reads;
  if (reads.empty()) return;
  std::erase_if(reads,
                [&](const UnverifiedRead& read) { return std::ranges::binary_search(verified, read.span); });
  std::ranges::stable_sort(reads, {}, &UnverifiedRead::span);
  bound.unverified_reads.assign(reads.begin(), std::ranges::unique(reads, {}, &UnverifiedRead::span).begin());
  add_aliases(context.tree, bound.unverified_reads);
}

}  // namespace headwater::semantic::binder
