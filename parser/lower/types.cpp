#include <algorithm>

#include "parser/lower/lower.h"

namespace headwater::parser {
namespace {

/// The types whose brackets hold types. In the others a word is a parameter: `varchar(max)`,
/// `geometry(point)`.
constexpr std::string_view kContainers[] = {"array", "list",   "map",   "object", "range",
                                            "row",   "struct", "table", "union"};

void lower_brackets(Context& context, ast::TypeName& type, std::string_view name,
                    const TreeNode& type_arguments) {
  const bool is_container = std::ranges::contains(kContainers, name);
  std::vector<std::string_view> parameters;
  std::vector<ast::TypeArgument> arguments;
  for (const TreeNode& argument : type_arguments) {
    if (argument.symbol != sym::typeArgument) continue;
    const TreeNode& first = argument.first();
    if (first.symbol == sym::type && is_container) {
      arguments.push_back(lower_type_argument(context, argument));
    } else if (first.symbol == sym::STRING) {
      parameters.push_back(context.arena.copy(string_value(context, first)));
    } else {
      const Span span = first.symbol == sym::NUMBER ? first.span : argument.span;
      parameters.push_back(Name(span.in(context.text)).lower().text());
      if (span.empty() || has_hole(parameters.back())) type.unknown = context.hole_reason(argument);
    }
  }
  type.parameters = context.arena.copy(parameters);
  type.arguments = context.arena.copy(arguments);
}

const ast::TypeName* array_of(Context& context, const ast::TypeName* element, const TreeNode& array_suffix) {
  ast::TypeName array{.span = element->span.to(array_suffix.span), .name = Name("array")};
  array.arguments = context.one(ast::TypeArgument{.type = element});
  if (const TreeNode* size = array_suffix.find(sym::NUMBER)) {
    array.parameters = context.one(context.arena.copy(size->span.in(context.text)));
  }
  return context.arena.make(array);
}

}  // namespace

const ast::TypeName* lower_type(Context& context, const TreeNode& type) {
  ast::TypeName lowered{.span = {type.span.begin, type.span.begin}};
  std::string name;
  Cursor cursor(type);
  while (!cursor.done() && cursor.symbol() != sym::arraySuffix) {
    const TreeNode& part = cursor.take();
    lowered.span.end = part.span.end;
    switch (part.symbol) {
      case sym::IDENT: {
        const ast::Identifier word = lower_name(context, part);
        if (word.empty() || word.hole) lowered.unknown = word.hole.value_or(UnknownReason::kEarlierError);
        lowered.quoted = word.quoted;
        name += word.name.lower().text();
        break;
      }
      case sym::DOT: name += '.'; break;
      case sym::TYPE_PHRASE:
      case sym::INTERVAL_TYPE:
      case sym::GENERIC: name = context.has_word(part, "struct") ? "struct" : context.words(part); break;
      case sym::TIME_ZONE: name += " " + context.words(part); break;
      case sym::units:
        name += " " + unit_name(context, part.first()).str();
        if (const TreeNode* to = part.find(sym::TO)) name += " to " + unit_name(context, to->next()).str();
        break;
      case sym::typeArguments: lower_brackets(context, lowered, name, part); break;
      default: break;
    }
  }
  if (!lowered.unknown) lowered.name = Name(name);
  const ast::TypeName* result = context.arena.make(lowered);
  while (!cursor.done()) result = array_of(context, result, cursor.take());
  return result;
}

ast::TypeArgument lower_type_argument(Context& context, const TreeNode& type_argument) {
  Cursor cursor(type_argument);
  const TreeNode& first = cursor.take();
  if (first.symbol != sym::type) {
    context.refuse(type_argument.span, "expected a type");
    return {.type = context.arena.make(
                ast::TypeName{.span = first.span, .unknown = UnknownReason::kEarlierError})};
  }
  cursor.take(sym::COLON);
  const TreeNode* const second = cursor.take(sym::type);
  if (second == nullptr) return {.type = lower_type(context, first)};
  return {lower_name(context, first.first()), lower_type(context, *second)};
}

}  // namespace headwater::parser
