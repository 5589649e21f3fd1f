#include <algorithm>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/embedded_file.h"
#include "base/text.h"
#include "parser/syntax_data.h"

namespace headwater::parser {

std::span<const EmbeddedFile> embedded_files();

namespace {

using ast::Operator;

struct OperatorMeaning {
  std::string_view written;
  Operator op;
  std::string_view spelling;  ///< If it is not what was written.
};

constexpr OperatorMeaning kMeanings[] = {{"+", Operator::kAdd},
                                         {"-", Operator::kSubtract},
                                         {"*", Operator::kMultiply},
                                         {"/", Operator::kDivide},
                                         {"%", Operator::kModulo},
                                         {"||", Operator::kConcat},
                                         {"=", Operator::kEqual},
                                         {"==", Operator::kEqual, "="},
                                         {"<>", Operator::kNotEqual},
                                         {"!=", Operator::kNotEqual, "<>"},
                                         {"^=", Operator::kNotEqual, "<>"},
                                         {"<", Operator::kLess},
                                         {"<=", Operator::kLessOrEqual},
                                         {"!>", Operator::kLessOrEqual, "<="},
                                         {">", Operator::kGreater},
                                         {">=", Operator::kGreaterOrEqual},
                                         {"!<", Operator::kGreaterOrEqual, ">="},
                                         {"<=>", Operator::kNotDistinctFrom, "is not distinct from"},
                                         {"not", Operator::kNot},
                                         {"!", Operator::kNot, "not"},
                                         {"overlaps", Operator::kOverlaps},
                                         {"prior", Operator::kPrior},
                                         {"connect_by_root", Operator::kPrior}};

constexpr std::pair<std::string_view, Symbol> kPunctuation[] = {
    {"(", sym::LPAREN}, {")", sym::RPAREN},       {"[", sym::LBRACKET},    {"]", sym::RBRACKET},
    {"{", sym::LBRACE}, {"}", sym::RBRACE},       {",", sym::COMMA},       {".", sym::DOT},
    {":", sym::COLON},  {";", sym::SEMICOLON},    {"*", sym::STAR},        {"+", sym::SIGN},
    {"-", sym::SIGN},   {"%", sym::MODULO},       {"=", sym::EQ},          {"<", sym::LT},
    {">", sym::GT},     {"=>", sym::NAMED_ARROW}, {":=", sym::NAMED_ARROW}};

constexpr std::pair<std::string_view, bool Word::*> kWordLists[] = {{"reserved", &Word::reserved},
                                                                    {"callable", &Word::callable},
                                                                    {"labels", &Word::label},
                                                                    {"bare_functions", &Word::bare_function},
                                                                    {"lambda_functions", &Word::takes_lambda},
                                                                    {"literal_types", &Word::literal_type},
                                                                    {"blocks", &Word::starts_block}};

std::string_view data_file(std::string_view name) {
  return find_embedded(embedded_files(), "dialects/" + std::string(name) + ".txt").value_or("");
}

/// Calls `visit(feature, line)` for each phrase. The feature is empty for those of every dialect.
template <typename Visit>
void for_each_phrase(Visit visit) {
  std::string_view feature;
  for (const std::string_view line : split(data_file("keywords"), '\n')) {
    if (line.starts_with('[')) {
      feature = line.substr(1, line.find(']') - 1);
    } else if (!trim(line).empty() && !line.starts_with('#')) {
      visit(feature, line);
    }
  }
}

const Syntax* load_syntax(std::string_view dialect, std::string_view more) {
  const std::string_view description = data_file(dialect);
  if (!description.starts_with("features:")) return nullptr;
  static std::mutex mutex;
  static auto* const loaded = new std::map<std::pair<Name, std::string_view>, Syntax>;
  const Name name(dialect);
  const std::scoped_lock lock(mutex);
  return &loaded->try_emplace({name, more}, name.text(), description, more).first->second;
}

}  // namespace

Syntax::Syntax(std::string_view name, std::string_view description, std::string_view more) : name_(name) {
  read(data_file("common"));
  read(description);
  read(more);
  add_phrases();
  const auto infix = [&](std::string_view key) { return word(Name(key)).infix; };
  levels_ = {infix("is"), infix("between"),         infix("in"),   infix("like"),
             infix("at"), word(Name("not")).prefix, infix("other")};
  if (has(Feature::kPipes)) long_marks_.emplace_back("|>");
  std::ranges::stable_sort(long_marks_, std::greater(), [](std::string_view mark) { return mark.size(); });
  for (char character = '!'; character <= '~'; ++character) {
    if (!is_letter(character) && !is_digit(character)) {
      marks_[static_cast<unsigned char>(character)] = make_mark({&character, 1});
    }
  }
}

Word& Syntax::add_word(Name key) {
  const auto [entry, added] = indexes_.try_emplace(key, static_cast<std::uint16_t>(words_.size()));
  if (added) words_.push_back({.spelling = key});
  return words_[entry->second];
}

void Syntax::read(std::string_view description) {
  std::string_view list;
  std::uint8_t level = 0;
  for (std::string_view line : split(description, '\n')) {
    if (line.starts_with('#') || trim(line).empty()) continue;
    if (!line.starts_with(' ')) {
      list = line.substr(0, line.find(':'));
      line.remove_prefix(list.size() + 1);
    }
    if (list == "operators") ++level;
    for (const std::string_view item : split_words(line)) {
      if (list == "operators") {
        read_operator(item, level);
      } else {
        read_list(list, item);
      }
    }
  }
}

void Syntax::read_list(std::string_view list, std::string_view item) {
  const Treatment treatment = list.starts_with("skipped") ? Treatment::kSkipped : Treatment::kUnfollowed;
  if (list == "features") {
    feature_names_.push_back(item);
    if (const auto feature = find_spelled<Feature, '_'>(item)) features_.set(std::to_underlying(*feature));
  } else if (list == "trailing_commas") {
    trailing_commas_.set(find_symbol(item));
  } else if (list == "skipped" || list == "unfollowed") {
    add_word(Name(item)).as_statement = treatment;
  } else if (list == "skipped_objects" || list == "unfollowed_objects") {
    add_word(Name(item)).as_object = treatment;
  } else {
    const auto* const found =
        std::ranges::find(kWordLists, list, [](const auto& entry) { return entry.first; });
    if (found == std::end(kWordLists))
      throw std::logic_error("no list of words is called " + std::string(list));
    add_word(Name(item)).*found->second = true;
    lists_literal_types_ |= found->second == &Word::literal_type;
  }
}

void Syntax::read_operator(std::string_view item, std::uint8_t level) {
  constexpr std::string_view kPrefix = "prefix:";
  const bool is_prefix = item.starts_with(kPrefix);
  if (is_prefix) item.remove_prefix(kPrefix.size());
  Word& entry = add_word(Name(item));
  (is_prefix ? entry.prefix : entry.infix) = level;
  if (const auto* meaning = std::ranges::find(kMeanings, item, &OperatorMeaning::written);
      meaning != std::end(kMeanings)) {
    entry.op = meaning->op;
    if (!meaning->spelling.empty()) entry.spelling = Name(meaning->spelling);
  }
  // `>>` may close two types, so it is a phrase of two marks.
  if (item.size() > 1 && !is_letter(item.front()) && !item.starts_with(">>")) long_marks_.push_back(item);
}

void Syntax::add_phrases() {
  std::vector<std::string_view> unknown = feature_names_;
  std::erase_if(unknown, [](std::string_view name) { return find_spelled<Feature, '_'>(name).has_value(); });
  for_each_phrase([&](std::string_view feature, std::string_view line) {
    if (!feature.empty() && !std::ranges::contains(feature_names_, feature)) return;
    add_phrase(line);
    if (!feature.empty()) std::erase(unknown, feature);
  });
  if (!unknown.empty()) throw std::logic_error("no feature is called " + std::string(unknown.front()));
}

void Syntax::add_phrase(std::string_view line) {
  const Phrase& phrase = phrases_.emplace_back(line);
  for (const Name key : phrase.first_keys()) add_word(key).phrases.push_back(&phrase);
}

bool Syntax::spells(const Token& token, std::initializer_list<Symbol> symbols) const {
  return std::ranges::any_of(word(token).phrases, [&](const Phrase* phrase) {
    return std::ranges::contains(symbols, phrase->symbol()) && phrase->match(*this, &token).taken != 0;
  });
}

Token Syntax::make_mark(std::string_view text) const {
  Token token{.name = Name(text), .kind = sym::INVALID};
  token.word = index_of(token.name);
  const Word& entry = word(token);
  const auto* const fixed =
      std::ranges::find(kPunctuation, text, [](const auto& mark) { return mark.first; });
  if (fixed != std::end(kPunctuation)) {
    token.kind = fixed->second;
  } else if (entry.infix != 0) {
    token.kind = entry.prefix != 0 ? sym::ANY_OPERATOR : sym::OPERATOR;
  } else if (entry.prefix != 0) {
    token.kind = sym::PREFIX_OPERATOR;
  } else if (levels_.other != 0 && text.find_first_of("~!@#^&|?<>=+-*/%") == 0) {
    token.kind = sym::ANY_OPERATOR;
  }
  return token;
}

const std::vector<Phrase>& Syntax::foreign_phrases() const {
  std::call_once(foreign_phrases_read_, [&] {
    for_each_phrase([&](std::string_view feature, std::string_view line) {
      if (!feature.empty() && !std::ranges::contains(feature_names_, feature))
        foreign_phrases_.emplace_back(line);
    });
  });
  return foreign_phrases_;
}

const Syntax* find_syntax(std::string_view dialect) { return load_syntax(dialect, ""); }

const Syntax* find_transpiled_syntax(std::string_view dialect) {
  return load_syntax(dialect, data_file("transpiled"));
}

char name_quote(const Syntax& syntax) { return syntax.has(Feature::kBacktickNames) ? '`' : '"'; }

bool needs_quotes(const Syntax& syntax, std::string_view name) {
  const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_plain)) return true;
  const Word& word = syntax.word(Name(name).lower());
  return word.reserved || word.bare_function;
}

bool takes_empty_tuples(const Syntax& syntax) { return syntax.has(Feature::kEmptyTuples); }

}  // namespace headwater::parser
