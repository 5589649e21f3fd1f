#include "semantic/types/printf_format.h"

#include <string>

#include "base/format.h"
#include "base/text.h"

namespace headwater::semantic {
namespace {

/// One letter for each value that the pattern takes. A `*` takes a width, which is an integer.
std::string conversions_of(std::string_view pattern) {
  std::string letters;
  for (std::size_t at = pattern.find('%'); at < pattern.size(); at = pattern.find('%', at + 1)) {
    for (++at; at < pattern.size() && !is_letter(pattern[at]) && pattern[at] != '%'; ++at) {
      if (pattern[at] == '*') letters += 'd';
    }
    if (at < pattern.size() && pattern[at] != '%') letters += pattern[at];
  }
  return letters;
}

bool converts(char letter, TypeKind kind) {
  if (kind <= TypeKind::kNull) return true;
  if (std::string_view("dioxX").contains(letter)) return kind == TypeKind::kInteger;
  if (std::string_view("fFeEgG").contains(letter))
    return kind == TypeKind::kFloat || kind == TypeKind::kDecimal;
  return letter != 's' || kind == TypeKind::kText;
}

}  // namespace

Checked check_printf_arguments(Operands arguments) {
  if (arguments.empty() || arguments.front().form != Operand::Form::kString ||
      has_hole(arguments.front().text))
    return {};
  const std::string letters = conversions_of(arguments.front().text);
  if (letters.size() != arguments.size() - 1) {
    return std::unexpected(
        TypeError{.rule = rules::kInvalidCall,
                  .message = formatted("the pattern takes {}, but gets {}", counted(letters.size(), "value"),
                                       arguments.size() - 1),
                  .operand = 0});
  }
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    const Type type = arguments[index].type;
    if (converts(letters[index - 1], type.kind())) continue;
    return std::unexpected(TypeError{
        .message = formatted("`%{}` cannot print `{}`", letters.substr(index - 1, 1), type.spelling()),
        .help = "`%t` prints any value",
        .operand = index});
  }
  return {};
}

}  // namespace headwater::semantic
