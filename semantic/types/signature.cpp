#include "semantic/types/signature.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "semantic/types/type_system.h"

namespace headwater::semantic {
namespace {

constexpr auto kFlagNames = std::to_array<std::pair<std::string_view, SignatureFlag>>({
    {"strict", kStrict},
    {"makes_no_null", kMakesNoNull},
    {"propagates_null", kPropagatesNull},
    {"never_null", kNeverNull},
    {"coalesces", kCoalesces},
    {"volatile", kVolatile},
    {"ordered", kOrdered},
    {"options", kOptions},
    {"rare", kRare},
    {"folds_null", kFoldsNull},
    {"like_operator", kLikeOperator},
});

class SignatureReader {
 public:
  SignatureReader(const TypeSystem& types, std::string_view text) : types_(types), scanner_(text) {}

  Signature read(std::uint16_t flags) {
    const std::string_view text = scanner_.rest();
    scanner_.expect("(");
    if (!scanner_.take(")")) {
      do {
        read_parameter();
      } while (scanner_.take(","));
      scanner_.expect(")");
    }
    scanner_.expect("->");
    signature_.result = read_formula(types_, scanner_, variables_);
    signature_.text = trim(text.substr(0, text.size() - scanner_.rest().size()));
    signature_.flags = flags;
    if (scanner_.take("[")) {
      signature_.flags |= read_flags(scanner_);
      scanner_.expect("]");
    }
    if (!scanner_.at_end()) scanner_.fail("expected the end of the line");
    signature_.count_parameters();
    return std::move(signature_);
  }

 private:
  void read_parameter() {
    Parameter parameter;
    if (Scanner ahead = scanner_; !ahead.peek_word().empty()) {
      const std::string_view name = ahead.word();
      if (ahead.take("=>")) {
        parameter.name = Name(name);
        scanner_ = ahead;
      }
    }
    const bool within_group = scanner_.take_word("within");
    parameter.steers = scanner_.take_word("steers");
    parameter.refuses_null = scanner_.take_word("fixed");
    parameter.constant = parameter.refuses_null || scanner_.take_word("const");
    parameter.pattern = read_pattern();
    parameter.optional = scanner_.take("?");
    signature_.parameters.push_back(std::move(parameter));
    const std::size_t count = signature_.parameters.size();
    if (within_group) return;
    if (++signature_.ordinary_count != count) scanner_.fail("`within` parameters must come last");
    if (!scanner_.take("...")) return;
    const auto group_size = static_cast<std::size_t>(scanner_.take_number().value_or(1));
    if (signature_.repeats() || group_size == 0 || group_size > count) scanner_.fail("cannot repeat that");
    signature_.repeat_begin = count - group_size;
    signature_.repeat_end = count;
  }

  Pattern read_pattern() {
    if (scanner_.take("*")) return {.kind = Pattern::Kind::kStar};
    if (scanner_.take("(")) return read_lambda();
    if (scanner_.take_word("word")) return read_words(Pattern::Kind::kWord);
    if (scanner_.take_word("quoted")) return read_words(Pattern::Kind::kQuoted);
    if (scanner_.take_word("unit")) return read_words(Pattern::Kind::kUnit);

    Pattern pattern{.exact = scanner_.take_word("exact")};
    if (is_type_variable(scanner_.peek_word())) {
      pattern.variable = variables_.find_or_add(scanner_, scanner_.word());
      if (scanner_.take("@")) {
        merge_of_[static_cast<std::size_t>(pattern.variable)] = &types_.read_merge_rules(scanner_);
      }
      pattern.merge = merge_of_[static_cast<std::size_t>(pattern.variable)];
      if (!scanner_.take(":")) return pattern;
    }
    read_constraint(pattern);
    return pattern;
  }

  void read_constraint(Pattern& pattern) {
    if (scanner_.take_word("any")) return;
    if (scanner_.take_word("comparable")) pattern.trait = Pattern::Trait::kComparable;
    if (scanner_.take_word("orderable")) pattern.trait = Pattern::Trait::kOrderable;
    if (pattern.trait != Pattern::Trait::kNone) return;
    do {
      pattern.bases |= types_.read_bases(scanner_);
    } while (scanner_.take("|"));
    for (const BaseType& base : types_.bases) {
      if (pattern.bases[base.id]) pattern.members.push_back(&base);
    }
    if (!scanner_.take("(")) return;
    do {
      if (pattern.members.front()->is_container()) {
        pattern.children.push_back(read_pattern());
      } else {
        pattern.parameter_variables.push_back(variables_.find_or_add(scanner_, scanner_.word()));
      }
    } while (scanner_.take(","));
    scanner_.expect(")");
  }

  Pattern read_lambda() {
    Pattern lambda{.kind = Pattern::Kind::kLambda};
    do {
      lambda.lambda_parameters.push_back(read_formula(types_, scanner_, variables_));
    } while (scanner_.take(","));
    scanner_.expect(")");
    scanner_.expect("->");
    lambda.children.push_back(read_pattern());
    return lambda;
  }

  Pattern read_words(Pattern::Kind kind) {
    Pattern pattern{.kind = kind};
    if (!scanner_.take("(")) return pattern;
    do {
      types_.read_words(scanner_, pattern.words);
    } while (scanner_.take("|"));
    scanner_.expect(")");
    return pattern;
  }

  const TypeSystem& types_;
  Scanner scanner_;
  Variables variables_;
  std::array<const MergeRules*, kMaxVariables> merge_of_{};
  Signature signature_;
};

}  // namespace

bool Pattern::has_word(std::string_view word) const {
  return words.empty() || std::ranges::any_of(words, [&](std::string_view known) {
           return equals_ignoring_case(known, word);
         });
}

void Signature::count_parameters() {
  const bool group_is_optional = repeats() && parameters[repeat_end - 1].optional;
  for (std::size_t index = 0; index < ordinary_count; ++index) {
    Parameter& parameter = parameters[index];
    if (group_is_optional && index >= repeat_begin && index < repeat_end) parameter.optional = true;
    if (!parameter.optional) ++least_arguments;
    has_names = has_names || !parameter.name.empty();
  }
  has_names = has_names || has(kOptions);
}

std::uint16_t read_flags(Scanner& scanner) {
  std::uint16_t flags = 0;
  while (!scanner.at_end() && !scanner.sees("]")) {
    const auto found =
        std::ranges::find(kFlagNames, scanner.word(), &std::pair<std::string_view, SignatureFlag>::first);
    if (found == kFlagNames.end()) scanner.fail("unknown flag");
    flags |= found->second;
  }
  return flags;
}

Signature read_signature(const TypeSystem& types, std::string_view text, std::uint16_t flags) {
  return SignatureReader(types, text).read(flags);
}

}  // namespace headwater::semantic
