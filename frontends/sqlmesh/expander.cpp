#include "frontends/sqlmesh/expander.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "base/words.h"
#include "frontends/sqlmesh/constants.h"
#include "semantic/dialect.h"

namespace headwater::sqlmesh {
namespace {

constexpr int kMaxDepth = 100;
constexpr std::size_t kMaxTokens = 500'000;

bool is_any(const Token& token, std::string_view words) {
  return std::ranges::any_of(split_words(words), [&](std::string_view word) { return token.is(word); });
}

/// Whether it is all of `@name`.
bool is_macro_name(const Token& token) {
  return token.is_word() && token.text.size() > 1 && token.text.find_last_of("@{") == 0;
}

/// Whether the token starts a clause that may follow the one which a macro stands for.
bool starts_clause(const Token& token, std::string_view macro) {
  if (macro == "with") return token.is("select");
  return is_any(
      token,
      "where group having qualify window order limit union intersect except left right inner full cross join "
      "@where @group_by @having @order_by @limit @join");
}

}  // namespace

/// One walk over a list of tokens.
class Expander::Pass {
 public:
  Pass(Expander& expander, TokenSpan tokens, bool is_name)
      : expander_(expander), tokens_(tokens), is_name_(is_name) {}

  Tokens run() && {
    while (at_ < tokens_.size() && expander_.token_count_ <= kMaxTokens) {
      const Token& token = tokens_[at_++];
      const Tokens* const parameter =
          token.is_word() && !next_is("(") ? expander_.find_parameter(to_lower(token.text)) : nullptr;
      if (parameter != nullptr) {
        put(token, as_used(*parameter, token));
      } else if (!token.is_name() || !token.text.contains('@')) {
        put(token, {token});
      } else if (is_macro_name(token)) {
        next_is("(") ? call(token) : variable(token);
      } else {
        put(token, filled_in(token));
      }
    }
    return std::move(out_);
  }

 private:
  bool next_is(std::string_view mark) const { return at_ < tokens_.size() && tokens_[at_].is(mark); }

  /// What gives nothing takes a comma with it.
  void put(const Token& replaced, Tokens tokens) {
    expander_.token_count_ += tokens.size() + 1;
    if (!tokens.empty()) {
      tokens.front().before = replaced.before;
      std::ranges::move(tokens, std::back_inserter(out_));
    } else if (!out_.empty() && out_.back().is(",")) {
      out_.pop_back();
    } else if (next_is(",")) {
      ++at_;
    }
  }

  /// Where only a name can stand, a string is one.
  Tokens as_used(Tokens value, const Token& use) const {
    const bool wants_name = is_name_ || next_is(".") ||
                            (!out_.empty() && is_any(out_.back(), ". from join as into table update"));
    if (!wants_name || value.size() != 1 || !value.front().is_string()) return value;
    const std::string name = value.front().content();
    const char quote = parser::name_quote(expander_.dialect().syntax());
    const bool is_plain = name.contains('.') || std::ranges::all_of(name, is_word_character);
    return expander_.print(use.place, is_plain ? name : quote + name + quote);
  }

  void variable(const Token& token) {
    const std::string name = to_lower(token.text.substr(1));
    if (std::optional<Tokens> value = expander_.value_of(name, token.place))
      return put(token, as_used(*std::move(value), token));
    // In Snowflake, this is how the files of a stage are named.
    if (!out_.empty() && is_any(out_.back(), "from into") && next_is("/")) return put(token, {token});
    expander_.unset_variables.push_back({Name(name), false, token.place});
    put(token, expander_.hole(token.place, UnknownReason::kUnsetVariable));
  }

  Tokens filled_in(const Token& token) {
    const bool is_string_template = token.is("@") && at_ < tokens_.size();
    const Token& written = is_string_template ? tokens_[at_++] : token;
    const std::string text = expander_.fill_in(written.text, written.place, written.is_word());
    return text == written.text ? Tokens{written}
                                : tokenize(text, written.place, expander_.dialect().syntax());
  }

  void call(const Token& token) {
    const std::size_t close = closing_bracket(tokens_, at_);
    const std::size_t open = std::exchange(at_, std::min(close + 1, tokens_.size()));
    if (close == tokens_.size())
      return put(token,
                 expander_.fail(token.place, formatted("the bracket after `{}` is never closed", token.text),
                                rules::kSyntaxError));
    const Call call{place_of(tokens_.subspan(open - 1, close - open + 2)),
                    split_at_commas(tokens_.subspan(open + 1, close - open - 1))};
    const std::string name = to_lower(token.text.substr(1));
    if (!is_any(token, "@with @join @where @group_by @having @order_by @limit"))
      return put(token, expander_.call(name, call));
    if (!expander_.truth_of(call.argument(0)).value_or(true)) return skip_clause(name);
    std::string keyword = name + " ";
    std::ranges::replace(keyword, '_', ' ');
    put(token, expander_.print(token.place, keyword));
  }

  void skip_clause(std::string_view macro) {
    while (macro == "join" && !out_.empty() &&
           is_any(out_.back(), "left right inner full outer cross natural semi anti"))
      out_.pop_back();
    for (int depth = 0; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      const bool is_function =
          is_any(token, "left right") && at_ + 1 < tokens_.size() && tokens_[at_ + 1].is("(");
      if (depth == 0 && (token.nesting() < 0 || (starts_clause(token, macro) && !is_function))) return;
      depth += token.nesting();
    }
  }

  Expander& expander_;
  TokenSpan tokens_;
  bool is_name_;
  std::size_t at_ = 0;
  Tokens out_;
};

TokenSpan Expander::Call::argument(std::size_t position, std::string_view keyword) const {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const auto [name, value] = named_value(arguments[index]);
    if (name.empty() ? index == position : name == keyword) return value;
  }
  return {};
}

Tokens Expander::expand(TokenSpan tokens) {
  if (tokens.empty()) return {};
  if (depth_ == kMaxDepth) {
    token_count_ = kMaxTokens + 1;
    return fail(place_of(tokens), formatted("macros are nested deeper than {} levels", kMaxDepth),
                rules::kLimitExceeded);
  }
  ++depth_;
  Tokens expanded = Pass(*this, tokens, false).run();
  --depth_;
  return token_count_ <= kMaxTokens
             ? expanded
             : fail(place_of(tokens), formatted("macros give more than {} tokens", kMaxTokens),
                    rules::kLimitExceeded);
}

Tokens Expander::expand_name(TokenSpan tokens) {
  Tokens name = Pass(*this, tokens, true).run();
  if (name.size() != 1 || !name.front().is_string()) return name;
  return tokenize(name.front().content(), name.front().place, dialect().syntax());
}

engine::RenderingPtr Expander::render(const Statement& statement, const Location& cause, Name macro) {
  const Location& code = statement.code;
  const Location& user = cause.file ? cause : code;
  actions::TextBuilder text(user);
  if (statement.is_jinja) {
    std::optional<engine::Rendering> rendered = render_jinja(code, *this);
    if (rendered && !rendered->text.contains('@') && user.file == code.file)
      return std::make_shared<const engine::Rendering>(*std::move(rendered));
    if (rendered) write_tokens(expand(tokenize(*rendered, dialect().syntax())), user, text, macro);
  } else if (code.text().contains('@') || code.text().contains("{#") || user.file != code.file) {
    write_tokens(expand(tokenize(code, dialect().syntax())), user, text, macro);
  } else {
    text.copy(code.span);
  }
  return std::move(text).finish();
}

Tokens Expander::print(const Location& cause, std::string_view text, std::span<const Tokens> parts) const {
  if (parts.empty()) return tokenize(text, cause, dialect().syntax());
  Tokens tokens;
  for (std::size_t mark = 0; mark != std::string_view::npos;
       text.remove_prefix(std::min(mark + 2, text.size()))) {
    mark = text.find('$');
    std::ranges::move(print(cause, text.substr(0, mark)), std::back_inserter(tokens));
    if (mark == std::string_view::npos) break;
    const Tokens& part = parts[static_cast<std::size_t>(text[mark + 1] - '0')];
    const auto first = tokens.insert(tokens.end(), part.begin(), part.end());
    if (!part.empty()) first->before = mark > 0 && text[mark - 1] == ' ' ? " " : "";
  }
  return tokens;
}

Tokens Expander::fail(const Location& place, std::string message, Rule rule) {
  if (!stop) {
    stop = {UnknownReason::kEarlierError, place};
    diagnostics.push_back({rule, place, std::move(message)});
  }
  return hole(place, UnknownReason::kEarlierError);
}

Tokens Expander::apply(TokenSpan lambda, std::span<const TokenSpan> values, const Location& cause) {
  const std::size_t arrow = lambda.empty() ? 0 : closing_bracket(lambda, 0) + 1;
  if (arrow + 1 >= lambda.size() || !lambda[arrow].is("->"))
    return fail(cause, "expected a function, such as `x -> x + 1`");
  const std::vector<TokenSpan> names = items_of(lambda.first(arrow));
  if (names.size() != values.size())
    return fail(cause, formatted("the function takes {}, and gets {}", counted(names.size(), "argument"),
                                 values.size()));
  const std::size_t outer = parameters_.size();
  for (std::size_t index = 0; index < names.size(); ++index)
    parameters_.emplace_back(to_lower(name_of(names[index])),
                             Tokens(values[index].begin(), values[index].end()));
  Tokens result = expand(lambda.subspan(arrow + 1));
  parameters_.resize(outer);
  return result;
}

std::optional<bool> Expander::truth_of(TokenSpan condition) {
  return evaluate_constant(expand(condition)).transform([](const project::Json& value) {
    return !value.is_null() && value != false && value != 0 &&
           project::scalar_text(value) != std::string_view();
  });
}

const Tokens* Expander::find_parameter(const std::string& name) const {
  for (const auto& [own, value] : std::views::reverse(parameters_)) {
    if (own == name) return &value;
  }
  return nullptr;
}

const Tokens* Expander::find_variable(const std::string& name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

std::optional<Tokens> Expander::value_of(const std::string& name, const Location& cause) const {
  for (const Tokens* const own : {find_parameter(name), find_variable(name)}) {
    if (own != nullptr) return *own;
  }
  const Config& config = library_->config;
  if (const auto set = config.variables->find(name); set != config.variables->end())
    return print(cause, literal_of(*set));
  if (const std::optional<TimeVariable> time = time_variable(name))
    return print(cause, time->type.empty()
                            ? literal_of(*time->value)
                            : formatted("cast({} as {})", literal_of(*time->value), time->type));
  if (name == "runtime_stage") return print(cause, "'evaluating'");
  if (name == "gateway" && !config.gateway.empty()) return print(cause, literal_of(config.gateway));
  if (has_unknown_variables) return hole(cause, UnknownReason::kUnsupported);
  if (name == "gateway" || name == "this_env" || name == "default_catalog")
    return hole(cause, UnknownReason::kUnsetVariable);
  return std::nullopt;
}

/// A name in quotes may hold an `@` of its own, so only with `warns` does one that has no value become a
/// hole.
std::string Expander::fill_in(std::string_view text, const Location& cause, bool warns) {
  std::string filled;
  for (std::size_t mark = 0; (mark = text.find('@')) != std::string_view::npos;) {
    const bool has_braces = text.substr(mark).starts_with("@{");
    const Span word = word_at(text, static_cast<std::uint32_t>(mark + (has_braces ? 2 : 1)));
    const std::size_t end = std::min<std::size_t>(word.end + (has_braces ? 1 : 0), text.size());
    const std::string name = to_lower(word.in(text));
    const std::optional<Tokens> value = value_of(name, cause);
    const bool is_unset = !value && !name.empty() && (warns || has_braces);
    if (is_unset) unset_variables.push_back({Name(name), false, cause});
    filled += text.substr(0, value || is_unset ? mark : end);
    if (value || is_unset) filled += value ? name_of(*value) : hole_text(UnknownReason::kUnsetVariable);
    text.remove_prefix(end);
  }
  return filled.append(text);
}

Tokens Expander::call(const std::string& name, const Call& call) {
  if (const auto own = functions_.find(name); own != functions_.end()) {
    std::vector<Tokens> values;
    values.reserve(call.arguments.size());
    for (const TokenSpan argument : call.arguments) values.push_back(expand(argument));
    return apply(Tokens(own->second), std::vector<TokenSpan>(values.begin(), values.end()), call.place);
  }
  if (name == "sql" && call.arguments.size() == 1) {
    const std::string text = fill_in(name_of(expand(call.arguments.front())), call.place, true);
    return tokenize(text, call.place, dialect().syntax());
  }
  const bool is_python = library_->python_macros.contains(name);
  if (const auto builtin = builtin_macros().find(name); builtin != builtin_macros().end() && !is_python)
    return builtin->second(*this, call);
  if (!is_python) {
    // It may be one that the project imports from a Python package.
    SpellingSuggester suggester(name);
    for (const auto& [other, macro] : builtin_macros()) suggester.offer(other);
    for (const std::string& other : library_->python_macros) suggester.offer(other);
    diagnostics.push_back(
        {rules::kUnknownFunction, call.place, formatted("there is no macro `@{}`", name), suggester.help()});
  }
  return hole(call.place, is_python ? UnknownReason::kUnsupported : UnknownReason::kUnknownFunction);
}

}  // namespace headwater::sqlmesh
