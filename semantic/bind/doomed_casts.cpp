#include "semantic/bind/doomed_casts.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/format.h"
#include "semantic/types/literal_text.h"
#include "semantic/types/modes.h"
#include "semantic/types/typing.h"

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

bool is_text_literal(const Expression& value) {
  return value.kind == ast::ExprKind::kLiteral && value.type.kind() == TypeKind::kText;
}

/// What ANSI mode makes of the choice. Its own type is unknown where the mode is.
Type strict_type(const Context& context, const Expression& choice) {
  std::vector<Operand> results;
  for (std::size_t position = 0; position < choice.children.size(); ++position) {
    if (is_result(choice, position)) results.push_back({.type = context.tree.child(choice, position).type});
  }
  return common_type(context.dialect.with_ansi_mode(true), results, Merge::kBranches).value_or(Type());
}

void check_choice(Context& context, const Expression& choice) {
  for (std::size_t position = 0; position < choice.children.size(); ++position) {
    const Expression& value = context.tree.child(choice, position);
    if (!is_text_literal(value) || !is_result(choice, position)) continue;
    const Checked valid = check_literal_text({.form = Operand::Form::kString, .text = value.literal},
                                             strict_type(context, choice));
    if (valid) continue;
    TypeError error{.rule = rules::kInvalidCast,
                    .message = formatted("{}, so this fails", valid.error().message),
                    .help = "cast the other values to text, or use NULL"};
    context.report(context.dialect.ansi_mode() == AnsiMode::kOn ? error : only_in_ansi_mode(error),
                   value.span, {});
  }
}

}  // namespace

void check_doomed_casts(Context& context) {
  const AnsiMode mode = context.dialect.ansi_mode();
  if (mode != AnsiMode::kOn && mode != AnsiMode::kEither) return;
  for (const Expression& choice : context.tree.expressions) {
    const bool may_choose = choice.kind == ast::ExprKind::kCase || choice.kind == ast::ExprKind::kCall;
    if (may_choose && choice.type.kind() != TypeKind::kText) check_choice(context, choice);
  }
}

}  // namespace headwater::semantic::binder
