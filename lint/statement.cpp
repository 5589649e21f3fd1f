#include "lint/statement.h"

#include <functional>
#include <ranges>

#include <algorithm>
#include <utility>
#include "analysis/expressions.h"
#include "base/format.h"
#include "base/text.h"
#include "semantic/catalog/function.h"

#include "lint/template_text.h"

namespace headwater::lint {
namespace {

bool is_repeatable(const Tree& tree, const Expression& value) {
  return (value.function == nullptr || !is_volatile(*value.function)) &&
         std::ranges::all_of(value.children,
                             [&](ExpressionId each) { return is_repeatable(tree, tree[each]); });
}

auto without_spaces(std::string_view text) { return std::views::filter(text, std::not_fn(is_space)); }

}  // namespace

std::string listed(std::span<const Name> columns) {
  std::vector<std::string> names;
  for (const Name column : columns) names.push_back(formatted("`{}`", column.text()));
  return join(names, " and ");
}

std::string Statement::label(SourceId source) const {
  const resolved::Source& record = tree[source];
  const Name name = !record.definition ? record.name.lower() : name_of(tree, record.definition);
  return name.empty() ? "the subquery" : formatted("`{}`", name.text());
}

bool Statement::is_same(const Expression& one, const Expression& other) const {
  const auto id_of = [&](const Expression& value) {
    return ExpressionId(static_cast<std::size_t>(&value - tree.expressions.data()));
  };
  if (!is_same_expression(tree, id_of(one), id_of(other))) return false;
  if (one.kind == ast::ExprKind::kColumnRef && one.source) return true;
  // The tree leaves out such things as a JSON path, a frame and the direction of an order.
  return std::ranges::equal(without_spaces(one.span.in(text)), without_spaces(other.span.in(text))) &&
         is_repeatable(tree, one);
}

std::string Statement::code(Span span) const { return quoted_code(span.in(text)); }

bool Statement::is_written(Span span) const {
  const Origin origin = map.origin_of(span);
  return origin.is_exact || (origin.in_macro.file && origin.in_macro.text() == span.in(text));
}

void Statement::report(const Problem& problem, std::optional<Edit> fix) const {
  if (const SourceFilePtr macros = map.origin_of(problem.span).in_macro.file) {
    if (!std::ranges::contains(macro_files, macros->path(), &SourceFile::path)) return;
  }
  findings.push_back(locate(problem, map));
  if (fix) findings.back().fix = {std::move(*fix)};
}

}  // namespace headwater::lint
