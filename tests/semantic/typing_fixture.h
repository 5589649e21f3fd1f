#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "semantic/catalog/function.h"
#include "semantic/dialect.h"
#include "semantic/types/literals.h"
#include "semantic/types/type_names.h"
#include "semantic/types/typing.h"

namespace headwater::semantic {

/// Types expressions whose operands are written briefly: a literal as in SQL, `?` for a column of unknown
/// type, and a type's name for a column of that type. An answer is the type's spelling, or the error's
/// message and help.
class Typing {
 public:
  using Words = std::initializer_list<std::string_view>;

  explicit Typing(std::string_view dialect) : dialect_(*find_dialect(dialect)) {}

  std::string call(std::string_view name, Words arguments) const {
    return told(
        type_call(dialect_, *find_function(dialect_, name), operands(arguments)).transform([](CallResult it) {
          return it.type;
        }));
  }
  std::string apply(std::string_view spelling, Words words) const {
    return told(type_operator(dialect_, spelling, operands(words)));
  }
  std::string merge(Merge where, Words words) const {
    return told(common_type(dialect_, operands(words), where));
  }
  std::string cast(std::string_view value, std::string_view target) const {
    return told(type_cast(dialect_, operand(value), parse_type(dialect_, target)));
  }
  std::string type_of(std::string_view word) const { return told(operand(word).type); }

 private:
  static std::string told(const Typed& typed) {
    if (typed) return std::string(typed->spelling());
    return typed.error().message + (typed.error().help.empty() ? "" : "; " + typed.error().help);
  }

  Operand operand(std::string_view word) const {
    if (word == "null") return null_literal(dialect_);
    if (word.starts_with('\'')) return string_literal(dialect_, word.substr(1, word.size() - 2));
    if (is_digit(word.front())) return number_literal(dialect_, word);
    return {.type = word == "?" ? Type() : parse_type(dialect_, word), .form = Operand::Form::kColumn};
  }

  std::vector<Operand> operands(Words words) const {
    std::vector<Operand> all;
    for (const std::string_view word : words) all.push_back(operand(word));
    return all;
  }

  const Dialect& dialect_;
};

}  // namespace headwater::semantic
