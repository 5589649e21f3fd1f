#include "semantic/bind/doomed_casts.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "semantic/types/literal_text.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic::binder {
namespace {

using resolved::Expression;

/// The functions that give one of their arguments, and the position of the first that they may give.
constexpr auto kChoosers = std::to_array<std::pair<std::string_view, std::size_t>>({{"coalesce", 0},
                                                                                    {"ifnull", 0},
                                                                                    {"nvl", 0},
                                                                                    {"greatest", 0},
                                                                                    {"least", 0},
                                                                                    {"if", 1},
                                                                                    {"iff", 1},
                                                                                    {"nvl2", 1}});

/// Whether the expression may have the value of that child.
bool is_result(const Expression& choice, std::size_t position) {
  if (choice.kind == ast::ExprKind::kCase) {
    const std::size_t first_when = choice.has_operand ? 1 : 0;
    return position >= first_when &&
           ((position - first_when) % 2 == 1 || position + 1 == choice.children.size());
  }
  const auto* const chooser =
      std::ranges::find(kChoosers, choice.name.text(), &std::pair<std::string_view, std::size_t>::first);
  return choice.function != nullptr && chooser != kChoosers.end() && position >= chooser->second;
}

void check_choice(Context& context, const Expression& choice) {
  for (std::size_t position = 0; position < choice.children.size(); ++position) {
    const Expression& value = context.tree.child(choice, position);
    if (value.kind != ast::ExprKind::kLiteral || value.type.kind() != TypeKind::kText ||
        !is_result(choice, position))
      continue;
    const Checked valid =
        check_literal_text({.form = Operand::Form::kString, .text = value.literal}, choice.type);
    if (valid) continue;
    context.report({rules::kInvalidCast.name, Severity::kWarning}, value.span,
                   formatted("{}, so this fails in ANSI mode", valid.error().message),
                   "cast the other values to text, or use NULL; `ansi_mode` is on by default");
  }
}

}  // namespace

void check_doomed_casts(Context& context) {
  if (!context.dialect.types().settings.ansi_mode_checks_text) return;
  for (const Expression& choice : context.tree.expressions) {
    const bool may_choose = choice.kind == ast::ExprKind::kCase || choice.kind == ast::ExprKind::kCall;
    if (may_choose && choice.type.is_known() && choice.type.kind() != TypeKind::kText)
      check_choice(context, choice);
  }
}

}  // namespace headwater::semantic::binder
