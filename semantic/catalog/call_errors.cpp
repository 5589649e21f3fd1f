#include "semantic/catalog/call_errors.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"

namespace headwater::semantic {
namespace {

using Form = Operand::Form;
using Texts = std::vector<std::string>;

void add_once(Texts& texts, std::string text) {
  if (std::ranges::find(texts, text) == texts.end()) texts.push_back(std::move(text));
}

/// "a, b or c", cut short if long.
std::string listed(Texts texts, std::string_view conjunction) {
  constexpr std::size_t kMostListed = 8;
  if (texts.size() > kMostListed) {
    const std::size_t others = texts.size() - kMostListed + 1;
    texts.resize(kMostListed - 1);
    texts.push_back(counted(others, "other"));
  }
  if (texts.size() < 2) return join(texts, "");
  return formatted("{} {} {}", join(std::span(texts).first(texts.size() - 1), ", "), conjunction,
                   texts.back());
}

std::string quoted(std::string_view code) { return formatted("`{}`", code); }

std::string describe(const Operand& operand) {
  switch (operand.form) {
    case Form::kStar: return "`*`";
    case Form::kWord: return quoted(operand.text);
    case Form::kLambda:
      return formatted("a lambda of {}{}", counted(operand.lambda_parameters, "parameter"),
                       operand.type.is_known() ? " that gives " + quoted(operand.type.spelling()) : "");
    default: break;
  }
  if (operand.type.kind() == TypeKind::kNull) return "`NULL`";
  return operand.type.is_known() ? quoted(operand.type.spelling()) : "a value of unknown type";
}

std::string describe_all(Operands operands) {
  Texts texts;
  for (const Operand& operand : operands) texts.push_back(describe(operand));
  return listed(std::move(texts), "and");
}

/// Where a whole family fits, its kind is clearer than its members.
void describe_members(const Pattern& pattern, std::vector<const BaseType*>& members, Texts& texts) {
  for (const BaseType* const member : pattern.members) {
    if (member->id < kFirstDeclaredId || member->kind == TypeKind::kNull) continue;
    if (member->kind == TypeKind::kStruct) {
      add_once(texts, "a struct");
    } else if (member->kind == TypeKind::kMap) {
      add_once(texts, "a map");
    } else if (member->kind != TypeKind::kArray) {
      members.push_back(member);
    } else if (pattern.children.empty() || pattern.children.front().members.size() != 1) {
      add_once(texts, "an array");
    } else {
      const BaseType& element = *pattern.children.front().members.front();
      add_once(texts, element.is_container() ? formatted("an array of {}s", element.name)
                                             : "an array of " + quoted(element.plain.spelling()));
    }
  }
}

/// What the overloads that fail at one argument would have taken there.
class Expectations {
 public:
  void add(const Parameter& parameter, const Match& match, const Operand& argument) {
    const Pattern& pattern = parameter.pattern;
    if (pattern.kind == Pattern::Kind::kStar) return add_once(texts_, "`*`");
    if (pattern.kind == Pattern::Kind::kLambda) return add_lambda(pattern);
    if (pattern.kind != Pattern::Kind::kType) {
      const std::string_view prefix = pattern.kind == Pattern::Kind::kUnit ? "interval n " : "";
      for (const std::string_view word : pattern.words) add_once(words_, formatted("`{}{}`", prefix, word));
      return;
    }
    if (parameter.constant && argument.varies()) return add_once(texts_, "a constant");
    if (pattern.variable >= 0 && match.variable(pattern.variable).merger.type().is_known()) {
      const Type earlier = match.variable(pattern.variable).merger.type();
      if (earlier.kind() != TypeKind::kNull && !earlier.same_as(argument.type)) {
        return add_once(texts_, quoted(earlier.spelling()));
      }
    }
    if (pattern.trait == Pattern::Trait::kComparable) add_once(texts_, "a type whose values can be compared");
    if (pattern.trait == Pattern::Trait::kOrderable) add_once(texts_, "a type whose values have an order");
    describe_members(pattern, members_, texts_);
  }

  bool wants_word() const { return !words_.empty() && members_.empty(); }

  std::string text() {
    std::ranges::sort(members_, {}, &BaseType::id);
    Texts all;
    for (const BaseType* const member : members_) {
      const bool has_siblings =
          member->kind == TypeKind::kInteger && std::ranges::any_of(members_, [&](const BaseType* it) {
            return it != member && it->kind == member->kind;
          });
      add_once(all, has_siblings ? "an integer" : quoted(member->plain.spelling()));
    }
    for (const std::string& text : members_.empty() && texts_.empty() ? words_ : texts_) add_once(all, text);
    return listed(std::move(all), "or");
  }

 private:
  void add_lambda(const Pattern& pattern) {
    const std::vector<const BaseType*>& results = pattern.children.front().members;
    add_once(
        texts_,
        formatted("a lambda of {}{}", counted(pattern.lambda_parameters.size(), "parameter"),
                  results.size() == 1 ? " that gives " + quoted(results.front()->plain.spelling()) : ""));
  }

  std::vector<const BaseType*> members_;
  Texts texts_;
  Texts words_;
};

std::string list_forms(const Function& function) {
  Texts forms;
  for (const Signature& signature : function.overloads()) {
    if (signature.result.operation == Formula::Operation::kError) continue;
    add_once(forms,
             formatted("`{}{}`", function.name, signature.text.substr(0, signature.text.rfind(" ->"))));
  }
  constexpr std::size_t kMostForms = 4;
  if (forms.size() > kMostForms) forms.resize(kMostForms);
  return "it can be called as " + listed(std::move(forms), "or");
}

std::optional<TypeError> explain_names(const Function& function, Operands arguments) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Name name = arguments[index].name.lower();
    SpellingSuggester suggester(name.text());
    bool is_known = name.empty();
    bool has_names = false;
    for (const Signature& signature : function.overloads()) {
      has_names = has_names || signature.has_names;
      is_known = is_known || signature.has(kOptions);
      for (const Parameter& parameter : signature.parameters) {
        is_known = is_known || parameter.name == name;
        if (!parameter.name.empty()) suggester.offer(parameter.name.text());
      }
    }
    if (is_known || !has_names) continue;
    return TypeError{rules::kInvalidCall,
                     formatted("`{}` has no parameter `{}`", function.name, arguments[index].name.text()),
                     suggester.help(), index};
  }
  return std::nullopt;
}

TypeError explain_shape(const Function& function, Operands arguments) {
  if (std::optional<TypeError> error = explain_names(function, arguments)) return *error;
  const auto count = static_cast<std::size_t>(std::ranges::count(arguments, false, &Operand::within_group));
  const bool lacks_keys =
      count == arguments.size() && std::ranges::any_of(function.overloads(), [&](const Signature& it) {
        return it.ordinary_count == count && it.parameters.size() > count;
      });
  return {.rule = rules::kInvalidCall,
          .message = lacks_keys ? formatted("`{}` needs `WITHIN GROUP (ORDER BY ...)`", function.name)
                                : formatted("`{}` cannot be called with {}", function.name,
                                            counted(count, "argument")),
          .help = list_forms(function)};
}

/// `furthest` is the operand at fault, if any overload got that far, and `fitting` what would do in its
/// place.
TypeError explain_operands(const Function& function, Operands arguments, std::optional<std::size_t> furthest,
                           const std::string& fitting) {
  const std::size_t index = furthest.value_or(0);
  // Of a long `IN` list, only the value and the item at fault are of interest.
  const std::string passed = arguments.size() > 2 && index > 0
                                 ? describe_all(std::array{arguments[0], arguments[index]})
                                 : describe_all(arguments);
  const std::string place = index > 0              ? formatted("after {}, ", describe(arguments[0]))
                            : arguments.size() > 1 ? "on its left, "
                                                   : "";
  return {.message = formatted("`{}` cannot be applied to {}", function.name, passed),
          .help = fitting.empty() ? "" : formatted("{}it takes {}", place, fitting),
          .operand = furthest};
}

}  // namespace

TypeError explain_no_fit(const Function& function, Match& match) {
  const Operands arguments = match.arguments();
  std::optional<std::size_t> furthest;
  Expectations expected;
  for (const Signature& signature : function.overloads()) {
    if (!match.has_shape_of(signature) || signature.result.operation == Formula::Operation::kError) continue;
    match.attempt(signature);
    const std::size_t failed = match.failed_argument();
    if (furthest && failed < *furthest) continue;
    if (furthest != failed) expected = {};
    furthest = failed;
    expected.add(*match.parameter_for(signature, failed), match, arguments[failed]);
  }
  if (!furthest && !function.is_operator()) return explain_shape(function, arguments);

  const std::string fitting = expected.text();
  if (function.is_operator()) return explain_operands(function, arguments, furthest, fitting);
  const std::size_t index = *furthest;
  const Operand& argument = arguments[index];
  const bool shows_text = expected.wants_word() && !argument.text.empty() && argument.form != Form::kColumn;
  const std::string place = argument.within_group   ? " to sort by"
                            : arguments.size() == 1 ? ""
                                                    : formatted(" as argument {}", index + 1);
  return {.message = formatted("`{}` cannot take {}{}", function.name,
                               shows_text ? quoted(argument.text) : describe(argument), place),
          .help = fitting.empty() ? list_forms(function) : "it takes " + fitting,
          .operand = index};
}

TypeError explain_ambiguity(const Function& function, Operands arguments) {
  return {.message = formatted("more than one form of `{}` fits {} equally well", function.name,
                               describe_all(arguments)),
          .help = "cast each literal or `NULL` to the type that is meant"};
}

}  // namespace headwater::semantic
