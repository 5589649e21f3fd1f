#include "ide/template_variables.h"

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

#include "base/words.h"

namespace headwater::ide {
namespace {

using Tokens = std::span<const Lexeme>;

constexpr auto kScopes =
    std::to_array<std::string_view>({"for", "macro", "test", "materialization", "call", "with", "snapshot"});

bool is_word(const Lexeme& token) { return token.kind == Lexeme::Kind::kWord; }

class VariableFinder {
 public:
  explicit VariableFinder(const jinja::ScannedTemplate& scanned) : scanned_(scanned) {}

  std::vector<TemplateVariable> find() && {
    for (const jinja::Tag& tag : scanned_.tags) {
      tag_ = &tag;
      Tokens tokens = lexemes_in(scanned_.lexemes, tag.inside);
      if (!tag.keyword.empty() && !tokens.empty()) tokens = tokens.subspan(1);
      read_tag(tokens);
    }
    // The value of a `set` is read before its targets, so the uses may be out of order.
    for (TemplateVariable& variable : variables_) std::ranges::sort(variable.uses);
    return std::move(variables_);
  }

 private:
  static std::size_t position_of(Tokens tokens, std::string_view spelling) {
    return static_cast<std::size_t>(
        std::ranges::find_if(tokens, [&](const Lexeme& token) { return token.is(spelling); }) -
        tokens.begin());
  }

  void read_tag(Tokens tokens) {
    const std::string_view keyword = tag_->keyword;
    if (keyword.starts_with("end") && std::ranges::contains(kScopes, keyword.substr(3))) return close_scope();
    if (keyword == "set") return read_set(tokens);
    if (keyword == "for") return read_loop(tokens);
    if (keyword != "macro" && keyword != "test") read_uses(tokens);
    if (std::ranges::contains(kScopes, keyword)) scopes_.emplace_back();
    if (keyword == "macro" || keyword == "test") read_parameters(tokens);
    for (std::size_t index = 0; keyword == "with" && index + 1 < tokens.size(); ++index) {
      if (is_word(tokens[index]) && tokens[index + 1].is("=") && (index == 0 || tokens[index - 1].is(",")))
        define(tokens[index]);
    }
  }

  /// Setting a variable of an outer scope makes a new one in Jinja. The two are taken for one, since the
  /// inner starts out as the outer.
  void read_set(Tokens tokens) {
    const Tokens targets = tokens.first(std::min(position_of(tokens, "="), position_of(tokens, "|")));
    read_uses(tokens.subspan(targets.size()));
    if (position_of(targets, ".") < targets.size()) return read_uses(targets);
    for (const Lexeme& target : targets | std::views::filter(is_word)) {
      if (!use(target)) define(target);
    }
  }

  void read_loop(Tokens tokens) {
    const std::size_t in = position_of(tokens, "in");
    const Tokens rest = tokens.subspan(in);
    const std::size_t filter =
        position_of(rest, "else") < rest.size() ? rest.size() : position_of(rest, "if");
    read_uses(rest.first(filter));
    scopes_.emplace_back();
    for (const Lexeme& target : tokens.first(in) | std::views::filter(is_word)) define(target);
    read_uses(rest.subspan(filter));
  }

  void read_parameters(Tokens tokens) {
    int depth = 0;
    for (std::size_t index = 1; index < tokens.size(); ++index) {
      const Lexeme& token = tokens[index];
      depth += token.opens_bracket() ? 1 : token.closes_bracket() ? -1 : 0;
      if (depth == 1 && is_word(token) && (tokens[index - 1].is("(") || tokens[index - 1].is(","))) {
        define(token).macro = tokens.front().span;
      } else if (is_word(token) && !tokens[index - 1].is(".")) {
        use(token);
      }
    }
  }

  /// Passes over attributes, filters, tests and the keywords of arguments.
  void read_uses(Tokens tokens) {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const bool is_member =
          index > 0 && (tokens[index - 1].is(".") || tokens[index - 1].is("|") || tokens[index - 1].is("is"));
      const bool is_keyword = index + 1 < tokens.size() && tokens[index + 1].is("=");
      if (is_word(tokens[index]) && !is_member && !is_keyword) use(tokens[index]);
    }
  }

  /// False if no variable of that name is in sight.
  bool use(const Lexeme& token) {
    for (const std::size_t index : scopes_ | std::views::reverse | std::views::join) {
      if (variables_[index].name != token.text) continue;
      variables_[index].uses.push_back(token.span);
      return true;
    }
    return false;
  }

  TemplateVariable& define(const Lexeme& token) {
    scopes_.back().push_back(variables_.size());
    const Span scope{tag_->span.begin, std::numeric_limits<std::uint32_t>::max()};
    return variables_.emplace_back(token.text, token.span, tag_->span, scope, std::vector{token.span});
  }

  void close_scope() {
    if (scopes_.size() == 1) return;
    for (const std::size_t index : scopes_.back()) variables_[index].scope.end = tag_->span.begin;
    scopes_.pop_back();
  }

  const jinja::ScannedTemplate& scanned_;
  const jinja::Tag* tag_ = nullptr;
  std::vector<TemplateVariable> variables_;
  std::vector<std::vector<std::size_t>> scopes_{1};  ///< The variables of each open one, the innermost last.
};

}  // namespace

std::vector<TemplateVariable> template_variables(const jinja::ScannedTemplate& scanned) {
  return VariableFinder(scanned).find();
}

std::optional<TemplateVariable> variable_at(const jinja::ScannedTemplate& scanned, std::uint32_t offset) {
  if (scanned.tag_at(offset) == nullptr) return std::nullopt;
  for (TemplateVariable& variable : template_variables(scanned)) {
    if (std::ranges::any_of(variable.uses, [&](Span use) { return touches(use, offset); }))
      return std::move(variable);
  }
  return std::nullopt;
}

}  // namespace headwater::ide
