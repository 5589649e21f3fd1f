#include "semantic/types/formula.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/text.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

using Operation = Formula::Operation;

constexpr std::size_t kMany = 99;

struct Builtin {
  std::string_view name;
  Operation operation;
  std::size_t least;
  std::size_t most;
  /// Whether its first operand must be a `$n`.
  bool reads_literal = false;
};

constexpr auto kBuiltins = std::to_array<Builtin>({
    {"min", Operation::kMin, 2, kMany},
    {"max", Operation::kMax, 2, kMany},
    {"if", Operation::kIf, 3, 3},
    {"given", Operation::kGiven, 1, 1},
    {"either", Operation::kEither, 2, 2},
    {"error", Operation::kError, 1, 2},
    {"common", Operation::kCommon, 2, kMany},
    {"named", Operation::kNamed, 1, 1},
    {"plain", Operation::kPlain, 1, 1},
    {"column", Operation::kColumn, 1, 1},
    {"element", Operation::kElement, 1, 1},
    {"key", Operation::kKey, 1, 1},
    {"field", Operation::kField, 2, 2},
    {"elements", Operation::kElements, 1, 1},
    {"numbered", Operation::kNumbered, 3, 3},
    {"flattened", Operation::kFlattened, 1, 1},
    {"call", Operation::kCall, 1, kMaxNumberedParameters},
    {"set", Operation::kSet, 1, 1},
    {"value", Operation::kValue, 1, 1, true},
    {"exceeds", Operation::kExceeds, 2, 2, true},
    {"digits", Operation::kDigits, 1, 1, true},
    {"count", Operation::kCount, 0, 0},
    {"contains", Operation::kContains, 2, 2, true},
    {"made_of", Operation::kMadeOf, 2, 2, true},
    {"each", Operation::kEach, 1, 1},
    {"arguments", Operation::kArguments, 1, 1},
    {"positional", Operation::kPositional, 1, 1},
    {"pairs", Operation::kPairs, 1, 1},
    {"stacked", Operation::kStacked, 2, 2},
    {"pictured", Operation::kPictured, 1, 1, true},
    {"parse", Operation::kParse, 1, 1, true},
    {"schema", Operation::kSchema, 1, 1, true},
    {"json_schema", Operation::kJsonSchema, 1, 1, true},
});

struct Infix {
  std::string_view symbol;
  Operation operation;
  int precedence;
  bool swapped = false;
};

constexpr auto kInfixes = std::to_array<Infix>({
    {"or ", Operation::kOr, 1},
    {"and ", Operation::kAnd, 2},
    {"<=", Operation::kLessOrEqual, 3},
    {">=", Operation::kLessOrEqual, 3, true},
    {"<", Operation::kLess, 3},
    {">", Operation::kLess, 3, true},
    {"==", Operation::kEqual, 3},
    {"!=", Operation::kNotEqual, 3},
    {"+", Operation::kAdd, 4},
    {"-", Operation::kSubtract, 4},
    {"*", Operation::kMultiply, 5},
    {"/", Operation::kDivide, 5},
});

class FormulaReader {
 public:
  FormulaReader(const TypeSystem& types, Scanner& scanner, Variables& variables)
      : types_(types), scanner_(scanner), variables_(variables) {}

  Formula read(int least_precedence = 1) {
    Formula left = read_operand();
    while (true) {
      const auto infix =
          std::ranges::find_if(kInfixes, [&](const Infix& it) { return scanner_.sees(it.symbol); });
      if (infix == kInfixes.end() || infix->precedence < least_precedence) return left;
      scanner_.expect(infix->symbol);
      Formula both{.operation = infix->operation};
      both.operands.push_back(std::move(left));
      both.operands.push_back(read(infix->precedence + 1));
      if (infix->swapped) std::ranges::reverse(both.operands);
      left = std::move(both);
    }
  }

 private:
  Formula read_operand() {
    if (const std::optional<int> number = scanner_.take_number()) return {.number = *number};
    if (scanner_.sees("\"")) return {.operation = Operation::kText, .text = scanner_.name()};
    if (scanner_.take("$")) {
      const int position = scanner_.number();
      if (position < 1 || std::cmp_greater(position, kMaxNumberedParameters))
        scanner_.fail("no such parameter");
      return {.operation = Operation::kParameter, .number = position - 1};
    }
    if (scanner_.take("(")) {
      Formula inner = read();
      scanner_.expect(")");
      return inner;
    }
    return read_named(scanner_.word());
  }

  Formula read_named(std::string_view word) {
    if (is_type_variable(word) || variables_.find(word) >= 0) {
      return {.operation = Operation::kVariable, .number = variables_.find_or_add(scanner_, word)};
    }
    if (word == "unknown") {
      return {.operation = Operation::kConstantType, .type = Type::unknown(UnknownReason::kUnsupported)};
    }
    if (word == "dynamic") {
      return {.operation = Operation::kConstantType, .type = Type::unknown(UnknownReason::kWarehouseCall)};
    }
    if (word == "table") return {.operation = Operation::kTable, .operands = read_operands(true)};
    if (word == "is") return read_membership();
    if (word == "among") return read_among();
    if (const BaseType* const base = types_.find_base(word)) return read_type(*base);

    Formula call{.operands = read_operands(false)};
    if (const Definition* const definition = types_.definitions.find(word)) {
      if (call.operands.size() != definition->parameter_count) scanner_.fail("wrong number of operands");
      call.operation = Operation::kDefinition;
      call.definition = definition;
      return call;
    }
    const auto builtin = std::ranges::find(kBuiltins, word, &Builtin::name);
    if (builtin == kBuiltins.end()) scanner_.fail("unknown name");
    if (call.operands.size() < builtin->least || call.operands.size() > builtin->most) {
      scanner_.fail("wrong number of operands");
    }
    if (builtin->reads_literal && call.operands.front().operation != Operation::kParameter) {
      scanner_.fail("expected a parameter such as `$1`");
    }
    call.operation = builtin->operation;
    return call;
  }

  Formula read_type(const BaseType& base) {
    if (!base.is_container() && !scanner_.sees("(")) {
      return {.operation = Operation::kConstantType, .type = base.standard};
    }
    Formula type{.operation = Operation::kBuildType,
                 .base = &base,
                 .operands = read_operands(base.kind == TypeKind::kStruct)};
    const std::size_t count = type.operands.size();
    const std::size_t wanted = base.parameter_count + (base.kind == TypeKind::kArray ? 1 : 0) +
                               (base.kind == TypeKind::kMap ? 2 : 0);
    if (base.kind != TypeKind::kStruct && count != wanted) scanner_.fail("wrong number of type parameters");
    return type;
  }

  Formula read_membership() {
    Formula test{.operation = Operation::kIs};
    scanner_.expect("(");
    test.operands.push_back(read());
    scanner_.expect(",");
    do {
      test.bases |= types_.read_bases(scanner_);
    } while (scanner_.take("|"));
    scanner_.expect(")");
    return test;
  }

  Formula read_among() {
    Formula test{.operation = Operation::kAmong};
    scanner_.expect("(");
    test.operands.push_back(read());
    scanner_.expect(",");
    do {
      types_.read_words(scanner_, test.words);
    } while (scanner_.take("|"));
    scanner_.expect(")");
    return test;
  }

  std::vector<Formula> read_operands(bool are_fields) {
    std::vector<Formula> operands;
    if (!scanner_.take("(") || scanner_.take(")")) return operands;
    do {
      operands.push_back(are_fields ? read_field() : read());
    } while (scanner_.take(","));
    scanner_.expect(")");
    return operands;
  }

  /// `name type`, `type` or `...struct`.
  Formula read_field() {
    if (scanner_.take("...")) {
      Formula spread{.operation = Operation::kSpread};
      spread.operands.push_back(read());
      return spread;
    }
    Name label;
    if (Scanner ahead = scanner_; !ahead.sees("$")) {
      ahead.name();
      if (!ahead.peek_word().empty() || ahead.sees("$")) label = Name(scanner_.name());
    }
    Formula field = read();
    field.label = label;
    return field;
  }

  const TypeSystem& types_;
  Scanner& scanner_;
  Variables& variables_;
};

}  // namespace

int Variables::find(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  return found == names_.end() ? -1 : static_cast<int>(found - names_.begin());
}

int Variables::find_or_add(const Scanner& scanner, std::string_view name) {
  if (find(name) < 0) names_.push_back(name);
  if (names_.size() > kMaxVariables) scanner.fail("too many variables");
  return find(name);
}

bool is_type_variable(std::string_view word) {
  return !word.empty() && to_lower(word.front()) != word.front();
}

Formula read_formula(const TypeSystem& types, Scanner& scanner, Variables& variables) {
  return FormulaReader(types, scanner, variables).read();
}

Definition read_definition(const TypeSystem& types, Scanner& scanner) {
  Variables variables;
  if (scanner.take("(")) {
    do {
      variables.find_or_add(scanner, scanner.word());
    } while (scanner.take(","));
    scanner.expect(")");
  }
  scanner.expect("=");
  return {.parameter_count = variables.size(), .body = read_formula(types, scanner, variables)};
}

}  // namespace headwater::semantic
