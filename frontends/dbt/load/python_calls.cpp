#include "frontends/dbt/load/python_calls.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/spelling.h"
#include "base/text.h"
#include "base/unknown.h"
#include "frontends/dbt/config.h"
#include "jinja/error.h"
#include "jinja/template.h"
#include "project/yaml/values.h"

namespace headwater::dbt {
namespace {

bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.'; }

/// Python text as words (with their dots), strings and single marks.
class PythonTokens {
 public:
  explicit PythonTokens(std::string_view text) : text_(text) { advance(); }

  /// Empty at the end.
  std::string_view current() const { return text_.substr(start_, end_ - start_); }
  std::size_t offset() const { return start_; }
  std::size_t previous_end() const { return previous_end_; }
  bool is_string() const { return quote_size_ > 0; }
  std::string_view string_value() const {
    return current().substr(quote_size_, end_ - start_ - 2 * quote_size_);
  }

  bool take(std::string_view token) {
    if (current() != token) return false;
    advance();
    return true;
  }

  void advance() {
    previous_end_ = start_ = end_;
    while (start_ < text_.size() &&
           (is_space(text_[start_]) || text_[start_] == '\\' || text_[start_] == '#')) {
      start_ = text_[start_] == '#' ? std::min(text_.find('\n', start_), text_.size()) : start_ + 1;
    }
    end_ = start_;
    quote_size_ = 0;
    if (start_ == text_.size()) return;
    if (text_[start_] == '"' || text_[start_] == '\'') return read_string();
    while (end_ < text_.size() && is_word_character(text_[end_])) ++end_;
    if (end_ == start_) ++end_;
  }

 private:
  void read_string() {
    std::string quote(3, text_[start_]);
    if (!text_.substr(start_).starts_with(quote)) quote.resize(1);
    for (end_ = start_ + quote.size(); end_ < text_.size(); end_ += text_[end_] == '\\' ? 2 : 1) {
      if (quote.size() == 1 && text_[end_] == '\n') return;
      if (text_.substr(end_).starts_with(quote)) {
        end_ += quote.size();
        quote_size_ = quote.size();
        return;
      }
    }
    end_ = text_.size();
  }

  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  std::size_t previous_end_ = 0;
  std::size_t quote_size_ = 0;
};

std::optional<Json> read_literal(PythonTokens& tokens, std::size_t depth);

/// The items of a list, tuple or dict, after its opening bracket.
std::optional<Json> read_items(PythonTokens& tokens, std::string_view closing, std::size_t depth) {
  Json items = closing == "}" ? Json::object() : Json::array();
  while (!tokens.take(closing)) {
    std::optional<Json> item = read_literal(tokens, depth + 1);
    if (!item) return std::nullopt;
    if (items.is_object()) {
      std::optional<Json> value = tokens.take(":") ? read_literal(tokens, depth + 1) : std::nullopt;
      if (!value) return std::nullopt;
      items[scalar_text(*item).value_or("")] = std::move(*value);
    } else {
      items.push_back(std::move(*item));
    }
    tokens.take(",");
  }
  return items;
}

std::optional<Json> read_literal(PythonTokens& tokens, std::size_t depth) {
  if (depth > kMaxYamlDepth) return std::nullopt;
  if (tokens.is_string()) {
    std::string text;
    for (; tokens.is_string(); tokens.advance()) text += tokens.string_value();
    return Json(std::move(text));
  }
  if (tokens.take("[")) return read_items(tokens, "]", depth);
  if (tokens.take("(")) return read_items(tokens, ")", depth);
  if (tokens.take("{")) return read_items(tokens, "}", depth);
  if (tokens.take("None")) return Json();
  const std::string sign = tokens.take("-") ? "-" : "";
  Json value = plain_scalar_value(sign + std::string(tokens.current()));
  if (!value.is_number() && !value.is_boolean()) return std::nullopt;
  tokens.advance();
  return value;
}

struct LiteralArguments {
  std::vector<Json> positional;
  Json keywords = Json::object();
  bool complete = false;
};

/// As far as they are literals.
LiteralArguments read_arguments(PythonTokens& tokens) {
  LiteralArguments arguments;
  if (!tokens.take("(")) return arguments;
  while (!tokens.take(")")) {
    PythonTokens ahead = tokens;
    ahead.advance();
    const std::string_view keyword = ahead.take("=") ? tokens.current() : "";
    if (!keyword.empty()) tokens = ahead;
    std::optional<Json> value = read_literal(tokens, 0);
    if (!value || (!tokens.take(",") && tokens.current() != ")")) return arguments;
    if (keyword.empty()) {
      arguments.positional.push_back(std::move(*value));
    } else {
      arguments.keywords[keyword] = std::move(*value);
    }
  }
  arguments.complete = true;
  return arguments;
}

std::optional<Reference> read_reference(PythonTokens& tokens, bool is_source) {
  const LiteralArguments arguments = read_arguments(tokens);
  std::vector<Name> names;
  for (const Json& argument : arguments.positional) {
    if (!argument.is_string()) return std::nullopt;
    names.emplace_back(argument.get_ref<const std::string&>());
  }
  if (!arguments.complete || names.size() > 2 || names.size() < (is_source ? 2 : 1)) return std::nullopt;
  return Reference{
      .kind = is_source ? Reference::Kind::kSource : Reference::Kind::kRef,
      .scope = names.size() == 2 ? names.front() : Name(),
      .name = names.back(),
      .version =
          text_member(arguments.keywords, arguments.keywords.contains("v") ? "v" : "version").value_or("")};
}

/// `tokens` stands at the bracket of a function's parameters. One with `*` or `/` among them is not judged.
bool has_model_parameters(PythonTokens tokens) {
  if (!tokens.take("(") || !tokens.take("dbt")) return false;
  std::size_t count = 1;
  for (int depth = 1; depth > 0 && !tokens.current().empty();) {
    const std::string_view token = tokens.current();
    tokens.advance();
    if (token.starts_with('*') || token == "/") return true;
    if (token == "(" || token == "[" || token == "{") ++depth;
    if (token == ")" || token == "]" || token == "}") --depth;
    if (token == "," && depth == 1 && tokens.current() != ")") ++count;
  }
  return count == 2;
}

}  // namespace

PythonCalls find_python_calls(const SourceFilePtr& file) {
  PythonCalls calls;
  Json config = Json::object();
  for (PythonTokens tokens(file->text()); !tokens.current().empty();) {
    const std::size_t start = tokens.offset();
    const std::string_view word = tokens.current();
    tokens.advance();
    if (word == "dbt.config") merge_config(config, read_arguments(tokens).keywords);
    if (word != "dbt.ref" && word != "dbt.source") continue;
    if (std::optional<Reference> reference = read_reference(tokens, word == "dbt.source")) {
      reference->location = {file, span_at(start, tokens.previous_end() - start)};
      calls.references.push_back(std::move(*reference));
    }
  }
  calls.config = share(std::move(config));
  return calls;
}

std::optional<Diagnostic> refuse_python_model(const SourceFilePtr& file) {
  const std::string_view text = file->text();
  const auto refusal = [&](std::size_t at, std::size_t size, std::string message, std::string help) {
    return Diagnostic{rules::kInvalidProject, {file, span_at(at, size)}, std::move(message), std::move(help)};
  };
  if (const std::size_t at = std::min({text.find("{{"), text.find("{%"), text.find("{#")}); at < text.size())
    return refusal(at, 2, "dbt takes this for Jinja, which a Python model cannot hold",
                   "write the braces apart");
  PythonTokens tokens(text);
  if (tokens.current().empty()) return std::nullopt;
  bool has_model = false;
  while (!tokens.current().empty()) {
    const std::size_t start = tokens.offset();
    if (!tokens.take("def")) {
      tokens.advance();
      continue;
    }
    if (!tokens.take("model")) continue;
    const bool is_outermost = start == 0 || text[start - 1] == '\n';
    const std::size_t size = tokens.previous_end() - start;
    if (is_outermost && !has_model_parameters(tokens))
      return refusal(start, size, "`model` must take two arguments, of which the first is `dbt`", "");
    has_model = true;
  }
  if (has_model) return std::nullopt;
  return refusal(0, 0, "a Python file among the models must define `model(dbt, session)`",
                 "if it is no model, move it, or list it in `.dbtignore`");
}

std::optional<Diagnostic> refuse_call(std::string_view text, const Location& location) {
  if (has_hole(text) || trim(text).empty()) return std::nullopt;
  const jinja::Template expression = jinja::Template::from_text(formatted("{{{{ {} }}}}", text));
  if (const jinja::Error* const error = expression.error())
    return Diagnostic{rules::kTemplateError, location, error->message, error->help};
  PythonTokens tokens(text);
  const std::string_view function = tokens.current();
  SpellingSuggester suggester(function, 1);
  for (const std::string_view known : {"ref", "source", "metric"}) suggester.offer(known);
  tokens.advance();
  if (!tokens.take("(") || suggester.best().empty() || suggester.best() == function) return std::nullopt;
  return Diagnostic{rules::kTemplateError, location, formatted("`{}` is undefined", function),
                    suggester.help()};
}

std::optional<Reference> parse_reference(std::string_view text, const Location& location) {
  PythonTokens tokens(text);
  const bool is_source = tokens.take("source");
  if (!is_source && !tokens.take("ref")) return std::nullopt;
  std::optional<Reference> reference = read_reference(tokens, is_source);
  if (reference) reference->location = location;
  return reference;
}

}  // namespace headwater::dbt
