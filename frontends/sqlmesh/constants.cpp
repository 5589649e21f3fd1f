#include "frontends/sqlmesh/constants.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <nlohmann/json.hpp>

#include "base/unknown.h"

namespace headwater::sqlmesh {
namespace {

using project::Json;
using Known = std::optional<Json>;

constexpr int kMaxExpressionDepth = 100;

bool is_true(const Json& value) { return value == true || (value.is_number() && value != 0); }

Known compare(const Token& mark, const Json& left, const Json& right) {
  if (left.is_null() || right.is_null())
    return Json(mark.is("<>") || mark.is("!=") ? left != right
                                               : (mark.is("=") || mark.is("==")) && left == right);
  if (mark.is("=") || mark.is("==")) return Json(left == right);
  if (mark.is("<>") || mark.is("!=")) return Json(left != right);
  if (left.is_number() != right.is_number()) return std::nullopt;
  if (left == right) return Json(mark.text.ends_with('='));
  return Json((left < right) == mark.text.starts_with('<'));
}

Known calculate(const Token& mark, const Json& left, const Json& right) {
  if (mark.is("||"))
    return left.is_string() && right.is_string() ? Known(left.get<std::string>() + right.get<std::string>())
                                                 : std::nullopt;
  if (!left.is_number() || !right.is_number()) return std::nullopt;
  const double one = left;
  const double other = right;
  double result = mark.is("+") ? one + other : one - other;
  if (mark.is("*")) result = one * other;
  if (mark.is("/")) result = one / other;
  if (mark.is("%")) result = std::fmod(one, other);
  constexpr double kLargestExact = 1e15;
  if (!(std::abs(result) < kLargestExact)) return std::nullopt;
  const bool is_whole = left.is_number_integer() && right.is_number_integer() && !mark.is("/");
  return is_whole ? Json(static_cast<std::int64_t>(result)) : Json(result);
}

Known literal(const Token& token) {
  if (has_hole(token.text)) return std::nullopt;
  if (token.is_string()) return Json(token.content());
  Json value = Json::parse(to_lower(token.text), nullptr, false);
  return value.is_discarded() || value.is_string() ? std::nullopt : Known(std::move(value));
}

/// The position of the last of these marks that stands between two operands and in no bracket, or 0.
std::size_t find_operator(TokenSpan tokens, std::initializer_list<std::string_view> marks) {
  int depth = 0;
  for (std::size_t at = tokens.size() - 1; at > 0; --at) {
    depth += tokens[at].nesting();
    const Token& last = tokens[at - 1];
    const bool follows_operand =
        last.kind != Lexeme::Kind::kOther || last.nesting() < 0 || is_digit(last.text.front());
    if (depth == 0 && follows_operand &&
        std::ranges::any_of(marks, [&](std::string_view mark) { return tokens[at].is(mark); }))
      return at;
  }
  return 0;
}

Known evaluate(TokenSpan tokens, int depth);

Known evaluate_logic(TokenSpan tokens, std::size_t at, int depth) {
  const bool decisive = tokens[at].is("or");
  const Known left = evaluate(tokens.first(at), depth);
  const Known right = evaluate(tokens.subspan(at + 1), depth);
  if ((left && is_true(*left) == decisive) || (right && is_true(*right) == decisive)) return Json(decisive);
  return left && right ? Known(Json(!decisive)) : std::nullopt;
}

/// `x [not] in (...)` and `x is [not] y`.
Known evaluate_test(TokenSpan tokens, std::size_t at, int depth) {
  const bool not_before = tokens[at - 1].is("not");
  const bool not_after = at + 1 < tokens.size() && tokens[at + 1].is("not");
  const Known subject = evaluate(tokens.first(not_before ? at - 1 : at), depth);
  bool is_found = false;
  for (const TokenSpan item : items_of(tokens.subspan(not_after ? at + 2 : at + 1))) {
    const Known value = evaluate(item, depth);
    if (!value) return std::nullopt;
    is_found = is_found || value == subject;
  }
  return subject ? Known(Json(is_found != (not_before || not_after))) : std::nullopt;
}

Known evaluate(TokenSpan tokens, int depth) {
  if (tokens.empty() || ++depth > kMaxExpressionDepth) return std::nullopt;
  if (tokens.size() == 1) return literal(tokens.front());
  for (const std::string_view word : {"or", "and"}) {
    if (const std::size_t at = find_operator(tokens, {word})) return evaluate_logic(tokens, at, depth);
  }
  if (tokens.front().is("not"))
    return evaluate(tokens.subspan(1), depth).transform([](const Json& value) {
      return Json(!is_true(value));
    });
  if (const std::size_t at = find_operator(tokens, {"in", "is"})) return evaluate_test(tokens, at, depth);
  const std::size_t comparison = find_operator(tokens, {"=", "==", "<>", "!=", "<", "<=", ">", ">="});
  std::size_t at = comparison != 0 ? comparison : find_operator(tokens, {"+", "-", "||"});
  if (at == 0) at = find_operator(tokens, {"*", "/", "%"});
  if (at != 0 || tokens.front().is("-")) {
    const Known left = at == 0 ? Known(Json(0)) : evaluate(tokens.first(at), depth);
    const Known right = evaluate(tokens.subspan(at + 1), depth);
    if (!left || !right) return std::nullopt;
    return comparison != 0 ? compare(tokens[at], *left, *right) : calculate(tokens[at], *left, *right);
  }
  const bool is_in_brackets = tokens.front().is("(") && closing_bracket(tokens, 0) + 1 == tokens.size();
  return is_in_brackets ? evaluate(tokens.subspan(1, tokens.size() - 2), depth) : std::nullopt;
}

}  // namespace

std::optional<Json> evaluate_constant(TokenSpan tokens) { return evaluate(tokens, 0); }

std::string literal_of(const Json& value) {
  if (value.is_object()) return hole_text(UnknownReason::kUnsupported);
  if (value.is_array()) {
    std::vector<std::string> items;
    std::ranges::transform(value, std::back_inserter(items), literal_of);
    return "(" + join(items, ", ") + ")";
  }
  if (!value.is_string()) return to_upper(value.dump());
  const auto& text = value.get_ref<const std::string&>();
  if (text.size() == kHoleBytes && has_hole(text)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + "'";
}

}  // namespace headwater::sqlmesh
