#include <algorithm>

#include "base/format.h"
#include "base/words.h"
#include "lint/registry.h"
#include "lint/statement.h"

namespace headwater::lint::unused_cte {
namespace {

constexpr Rule kRule{"unused-cte", Severity::kWarning};

/// Whether the template names the CTE in text that this rendering lacks, such as another branch or a macro's
/// argument.
bool may_be_read_otherwise(const Statement& statement, const Location& name, Span body) {
  const Span own = name.span.to(statement.map.origin_of({body.end - 1, body.end}).location.span);
  std::string_view word = name.text();
  if (!is_word_character(word.front())) word = word.substr(1, word.size() - 2);
  return std::ranges::any_of(find_word(name.file->text(), word), [&](Span found) {
    return !own.contains(found) && !statement.map.rendered_offset(found.begin);
  });
}

void check_rule(const Statement& statement) {
  // What a hole hides may read any CTE.
  if (statement.bound.gap) return;
  const Tree& tree = statement.tree;
  // An unknown table may be this CTE, misspelt.
  if (std::ranges::contains(statement.bound.problems, rules::kUnknownTable, &Problem::rule)) return;
  std::vector<bool> is_read(tree.definitions.size());
  for (const resolved::Use& use : tree.uses) {
    const resolved::Definition& definition = tree[use.definition];
    if (definition.kind != resolved::Definition::Kind::kCte) continue;
    if (!definition.query || !tree[definition.query].span.contains(use.span))
      is_read[use.definition.index()] = true;
  }
  for (const DefinitionId id : ids_of(tree.definitions)) {
    const resolved::Definition& cte = tree[id];
    if (cte.kind != resolved::Definition::Kind::kCte || is_read[id.index()] || !cte.query || cte.span.empty())
      continue;
    const Origin origin = statement.map.origin_of(cte.span);
    if (!origin.is_exact || may_be_read_otherwise(statement, origin.location, tree[cte.query].span)) continue;
    statement.report({.rule = kRule,
                      .span = cte.span,
                      .message = formatted("nothing reads the CTE {}", statement.code(cte.span)),
                      .help = "delete it, unless a later query should have read it"});
  }
}

const Registration kRegistration({
    .rule = kRule,
    .page = {Topic::kDeadCode,
             "Nothing reads a CTE.",
             "It is left over, or a later query reads an earlier step by mistake. A CTE that another branch "
             "of the template names is accepted.",
             {R"(with paid as (select * from orders where status = 'paid')
select count(*) as paid_orders from orders)"},
             {R"(with paid as (select * from orders where status = 'paid')
select count(*) as paid_orders from paid)"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::unused_cte
