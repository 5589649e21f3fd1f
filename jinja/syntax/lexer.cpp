#include "jinja/syntax/lexer.h"

#include <algorithm>
#include <charconv>

#include "base/format.h"
#include "base/text.h"
#include "base/unknown.h"
#include "jinja/error.h"
#include "jinja/syntax/character_names.h"
#include "jinja/template.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

std::size_t skip_whitespace(std::string_view text, std::size_t from) {
  return text.size() - strip_left(text.substr(from)).size();
}

class Lexer {
 public:
  explicit Lexer(const Location& source)
      : file_(source.file), text_(source.file->text().substr(0, source.span.end)), at_(source.span.begin) {
    // Jinja drops one line break at the end of a template.
    if (at_ < text_.size() && text_.ends_with('\n')) text_.remove_suffix(1);
  }

  /// Makes a lenient lexer.
  Lexer(std::string_view text, Span part) : text_(text.substr(0, part.end)), at_(part.begin) {}

  std::vector<Token> run() {
    tokens_.reserve(kUsualTokens);
    for (std::size_t opening = find_opening(text_, at_); opening != kNotFound;
         opening = find_opening(text_, at_)) {
      add_text_before(opening);
      if (text_[opening + 1] == '#') {
        read_comment();
      } else if (const std::size_t end = end_of_bare_tag(text_, opening, "raw"); end != kNotFound) {
        read_raw(end);
      } else if (is_lenient()) {
        read_tag_leniently(text_[opening + 1] == '{');
      } else {
        read_tag(text_[opening + 1] == '{');
      }
    }
    add_text_before(text_.size());
    add(Token::Kind::kEnd, 0);
    return std::move(tokens_);
  }

  std::vector<Token> run_in_expression() {
    while ((at_ = skip_whitespace(text_, at_)) < text_.size()) read_token_leniently();
    return std::move(tokens_);
  }

 private:
  static constexpr std::size_t kUsualTokens = 64;

  bool is_lenient() const { return file_ == nullptr; }

  [[noreturn]] void fail_at(std::size_t begin, std::size_t size, std::string message,
                            std::string help = {}) const {
    throw Error{
        .message = std::move(message), .help = std::move(help), .location = {file_, span_at(begin, size)}};
  }

  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  std::string_view character() const {
    return text_.substr(at_, std::max<std::size_t>(byte_offset(text_.substr(at_), 1), 1));
  }

  void add(Token::Kind kind, std::size_t size) {
    tokens_.push_back({kind, span_at(at_, size)});
    at_ += size;
  }

  void add_text_before(std::size_t opening) {
    std::string_view text = text_.substr(at_, opening - at_);
    if (at(opening + 2) == '-') text = strip_right(text);
    if (!text.empty()) add(Token::Kind::kText, text.size());
    at_ = opening;
  }

  /// `end` is just after a closing delimiter.
  void resume_after(std::size_t end) { at_ = text_[end - 3] == '-' ? skip_whitespace(text_, end) : end; }

  std::size_t opening_size() const { return at(at_ + 2) == '-' || at(at_ + 2) == '+' ? 3 : 2; }

  /// Adds a token that the parser has no use for.
  void note(Token::Kind kind, std::size_t begin, std::size_t end) {
    if (is_lenient()) tokens_.push_back({kind, span_at(begin, end - begin)});
  }

  void read_comment() {
    const std::size_t content = at_ + opening_size();
    const std::size_t closing = text_.find("#}", content);
    if (closing == kNotFound && !is_lenient()) fail_at(at_, 2, "this comment is never closed with `#}`");
    const std::size_t end = closing == kNotFound ? text_.size() : closing + 2;
    note(Token::Kind::kComment, at_, end);
    at_ = end;
    if (closing != kNotFound && closing > content) resume_after(at_);
  }

  void read_raw(std::size_t end_of_tag) {
    const std::optional<Span> closing = find_end_of_raw(text_, end_of_tag);
    if (!closing && !is_lenient())
      fail_at(at_, end_of_tag - at_, "this `raw` block is never closed with `{% endraw %}`");
    note(Token::Kind::kRawBegin, at_, end_of_tag);
    resume_after(end_of_tag);
    add_text_before(closing ? closing->begin : text_.size());
    if (!closing) return;
    note(Token::Kind::kRawEnd, closing->begin, closing->end);
    resume_after(closing->end);
  }

  /// False unless the tag ends here.
  bool read_closing(std::string_view closing, bool is_print) {
    const std::size_t sign = at(at_) == '-' || (at(at_) == '+' && !is_print) ? 1 : 0;
    if (!text_.substr(at_ + sign).starts_with(closing)) return false;
    add(is_print ? Token::Kind::kPrintEnd : Token::Kind::kTagEnd, sign + 2);
    resume_after(at_);
    return true;
  }

  void read_tag(bool is_print) {
    const std::size_t opening = at_;
    const std::string_view closing = is_print ? "}}" : "%}";
    add(is_print ? Token::Kind::kPrintBegin : Token::Kind::kTagBegin, opening_size());
    for (std::size_t open_braces = 0;;) {
      at_ = skip_whitespace(text_, at_);
      if (at_ == text_.size())
        fail_at(opening, 2,
                formatted("this `{}` is never closed with `{}`", text_.substr(opening, 2), closing));
      // `}}` may close two dicts. Other open brackets are left for the parser to report.
      if ((open_braces == 0 || !is_print) && read_closing(closing, is_print)) return;
      if (open_braces == 0 && text_.substr(at_).starts_with(is_print ? "%}" : "}}"))
        fail_at(at_, 2, formatted("expected `{}`, found `{}`", closing, text_.substr(at_, 2)));
      if (at(at_) == '{') ++open_braces;
      if (at(at_) == '}' && open_braces > 0) --open_braces;
      read_token();
      // Whatever follows a stray delimiter is text, whose quotes and signs would hide the real mistake.
      if (open_braces > 0 && tokens_.size() > 2 && starts_a_tag(tokens_[tokens_.size() - 2].span))
        fail_nested(opening, closing);
    }
  }

  /// A tag without a fault is read as it always is.
  void read_tag_leniently(bool is_print) {
    const std::size_t opening = at_;
    const std::size_t count = tokens_.size();
    try {
      read_tag(is_print);
    } catch (const Error&) {
      at_ = opening;
      tokens_.resize(count);
      read_broken_tag(is_print);
    }
  }

  void read_broken_tag(bool is_print) {
    const auto is_at = [&](std::string_view pair) { return text_.substr(at_).starts_with(pair); };
    const auto is_at_closing = [&] { return is_at("}}") || is_at("%}"); };
    add(is_print ? Token::Kind::kPrintBegin : Token::Kind::kTagBegin, opening_size());
    while ((at_ = skip_whitespace(text_, at_)) < text_.size() && !is_at("{{") && !is_at("{%") &&
           !is_at_closing()) {
      read_token_leniently();
      if (tokens_.back().kind == Token::Kind::kUnclosedString) break;
    }
    add(is_print ? Token::Kind::kPrintEnd : Token::Kind::kTagEnd, is_at_closing() ? 2 : 0);
  }

  void read_token_leniently() {
    if (at(at_) == '\'' || at(at_) == '"') return read_string_leniently();
    try {
      read_token();
    } catch (const Error&) {
      add(Token::Kind::kSymbol, character().size());
    }
  }

  /// A partner on a later line that has a word right after it is more likely the start of another string.
  void read_string_leniently() {
    const std::size_t end = end_of_string(text_, at_);
    const std::size_t line_end = std::min(text_.substr(0, end).find('\n', at_), text_.size());
    const bool is_closed =
        end != kNotFound && (end <= line_end || !(is_letter(at(end)) || is_digit(at(end))));
    add(is_closed ? Token::Kind::kString : Token::Kind::kUnclosedString, (is_closed ? end : line_end) - at_);
  }

  bool starts_a_tag(Span token) const {
    const std::string_view pair = text_.substr(token.begin, 2);
    return token.size() == 1 && (pair == "{{" || pair == "{%");
  }

  [[noreturn]] void fail_nested(std::size_t opening, std::string_view closing) const {
    const std::size_t inner = tokens_[tokens_.size() - 2].span.begin;
    throw Error{
        .message = formatted("`{}` cannot stand inside another `{}`", text_.substr(inner, 2),
                             text_.substr(opening, 2)),
        .help = formatted("close the first with `{}`, or write the inner expression without braces", closing),
        .location = {file_, span_at(inner, 2)}};
  }

  void read_token() {
    const char first = at(at_);
    if (first == '\'' || first == '"') {
      const std::size_t end = end_of_string(text_, at_);
      if (end == kNotFound) fail_at(at_, 1, "this string is never closed");
      add(Token::Kind::kString, end - at_);
    } else if (is_digit(first)) {
      read_number();
    } else if (const std::size_t size = name_size(); size > 0) {
      add(Token::Kind::kName, size);
    } else {
      read_symbol();
    }
  }

  std::size_t name_size() const {
    std::size_t end = at_;
    while (is_letter(at(end)) || is_digit(at(end)) || at(end) == '_') ++end;
    if (static_cast<unsigned char>(at(end)) < 0x80) return end - at_;
    for (std::string_view rest = text_.substr(end); !rest.empty() && is_word_character(pop_front(rest));)
      end = text_.size() - rest.size();
    return end - at_;
  }

  /// Just after the digits at `from`, which single underscores may part.
  std::size_t end_of_digits(std::size_t from, std::string_view digits = "0123456789") const {
    while (digits.contains(to_lower(at(from))) ||
           (at(from) == '_' && digits.contains(to_lower(at(from + 1)))))
      ++from;
    return from;
  }

  void read_number() {
    if (at(at_) == '0' && std::string_view("xob").contains(to_lower(at(at_ + 1))))
      return add(Token::Kind::kInteger, end_of_digits(at_ + 2, "0123456789abcdef") - at_);
    const std::size_t whole = end_of_digits(at_);
    std::size_t end = whole;
    // In `rows.0.1` there is no fraction.
    if (at(at_ - 1) != '.') {
      if (at(end) == '.' && is_digit(at(end + 1))) end = end_of_digits(end + 1);
      const std::size_t exponent = end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1);
      if (to_lower(at(end)) == 'e' && is_digit(at(exponent))) end = end_of_digits(exponent);
    }
    if (end == whole && at(at_) == '0' && end_of_digits(at_, "0") != whole)
      fail_at(at_, whole - at_, "an integer cannot start with a zero");
    add(end == whole ? Token::Kind::kInteger : Token::Kind::kFloat, end - at_);
  }

  void read_symbol() {
    const std::string_view pair = text_.substr(at_, 2);
    if (pair == "//" || pair == "**" || pair == "==" || pair == "!=" || pair == "<=" || pair == ">=")
      return add(Token::Kind::kSymbol, 2);
    if (std::string_view("+-/*%~[](){}<>=.:|,;").contains(at(at_))) return add(Token::Kind::kSymbol, 1);
    fail_at(at_, character().size(), formatted("unexpected `{}` in a template expression", character()),
            help_for_stray(character()));
  }

  static std::string help_for_stray(std::string_view character) {
    if (character == "&" || character == "!") return "the logical operators are `and`, `or` and `not`";
    if (character == "#") return "a comment, `{# like this #}`, cannot stand inside a tag";
    return std::string_view("‘’“”`").contains(character) ? "a string is quoted with `'` or `\"`" : "";
  }

  SourceFilePtr file_;  ///< For errors. A lenient lexer has none.
  std::string_view text_;
  std::size_t at_;
  std::vector<Token> tokens_;
};

/// Takes a character's number off `rest`: at least `least` digits, and at most `most`.
bool append_numbered(std::string& text, std::string_view& rest, int base, std::size_t least,
                     std::size_t most) {
  const std::string_view digits = rest.substr(0, most);
  std::uint32_t code = 0;
  const auto size = static_cast<std::size_t>(
      std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr - digits.data());
  append_character(text, code);
  rest.remove_prefix(size);
  return size >= least;
}

}  // namespace

std::vector<Token> tokenize(const Location& source) { return Lexer(source).run(); }

std::vector<Token> tokenize_leniently(std::string_view text, Span part) { return Lexer(text, part).run(); }

std::vector<Token> tokenize_expression_leniently(std::string_view text, Span part) {
  return Lexer(text, part).run_in_expression();
}

std::optional<std::string> unescape(std::string_view quoted) {
  constexpr std::string_view kLetters = "\\'\"abfnrtv";
  constexpr std::string_view kMeanings = "\\'\"\a\b\f\n\r\t\v";
  std::string_view rest = quoted.substr(1, quoted.size() - 2);
  std::string text;
  for (std::size_t mark = rest.find('\\'); mark != kNotFound; mark = rest.find('\\')) {
    text += rest.substr(0, mark);
    rest.remove_prefix(mark + 1);
    const char letter = rest.front();
    if (letter >= '0' && letter <= '7') {
      append_numbered(text, rest, 8, 1, 3);
      continue;
    }
    rest.remove_prefix(1);
    if (const std::size_t index = kLetters.find(letter); index != kNotFound) {
      text += kMeanings[index];
    } else if (letter == 'x' || letter == 'u' || letter == 'U') {
      const std::size_t digits = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
      if (!append_numbered(text, rest, 16, digits, digits)) return std::nullopt;
    } else if (letter == 'N') {
      if (!rest.starts_with('{') || !rest.contains('}')) return std::nullopt;
      text += character_named(rest.substr(1, rest.find('}') - 1))
                  .value_or(hole_text(UnknownReason::kUnsupported));
      rest.remove_prefix(rest.find('}') + 1);
    } else if (letter != '\n') {
      text += {'\\', letter};
    }
  }
  return text += rest;
}

std::size_t find_opening(std::string_view text, std::size_t from) {
  for (std::size_t brace = text.find('{', from); brace != kNotFound && brace + 1 < text.size();
       brace = text.find('{', brace + 1)) {
    if (text[brace + 1] == '{' || text[brace + 1] == '%' || text[brace + 1] == '#') return brace;
  }
  return kNotFound;
}

std::size_t end_of_string(std::string_view text, std::size_t begin) {
  for (std::size_t offset = begin + 1; offset < text.size(); offset += text[offset] == '\\' ? 2 : 1) {
    if (text[offset] == text[begin]) return offset + 1;
  }
  return kNotFound;
}

std::size_t end_of_bare_tag(std::string_view text, std::size_t begin, std::string_view word) {
  std::string_view rest = text.substr(begin);
  const auto take = [&rest](std::string_view wanted) {
    const bool found = rest.starts_with(wanted);
    if (found) rest.remove_prefix(wanted.size());
    return found;
  };
  if (!take("{%-") && !take("{%+") && !take("{%")) return kNotFound;
  rest = strip_left(rest);
  if (!take(word)) return kNotFound;
  rest = strip_left(rest);
  return take("-%}") || take("+%}") || take("%}") ? text.size() - rest.size() : kNotFound;
}

std::optional<Span> find_end_of_raw(std::string_view text, std::size_t from) {
  for (std::size_t begin = text.find("{%", from); begin != kNotFound; begin = text.find("{%", begin + 1)) {
    if (const std::size_t end = end_of_bare_tag(text, begin, "endraw"); end != kNotFound)
      return span_at(begin, end - begin);
  }
  return std::nullopt;
}

}  // namespace headwater::jinja
