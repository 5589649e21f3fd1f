#include "parser/lex/lexer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>

#include "base/hash.h"
#include "base/text.h"
#include "base/unknown.h"
#include "parser/lex/quoted.h"
#include "parser/macro_star.h"
#include "parser/syntax_data.h"

namespace headwater::parser {
namespace {

constexpr std::size_t kNever = std::string_view::npos;

constexpr bool is_hex_digit(char c) { return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f'); }

/// As in `e'\n'` and `u&"a"`.
constexpr bool may_follow_prefix(char c) { return c == '\'' || c == '"' || c == '&'; }

constexpr auto kAsciiWordParts = [] {
  std::array<bool, 256> table{};
  for (unsigned char c = 0; is_ascii(static_cast<char>(c)); ++c)
    table[c] = is_word_part(static_cast<char>(c));
  return table;
}();

/// The length of the no-break, typographic or zero-width space that `text` starts with, or 0.
std::size_t wide_space_size(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  const std::string_view three = text.substr(0, 3);
  const bool is_space = (three >= "\u2000" && three <= "\u200B") || three == "\u2028" || three == "\u2029" ||
                        three == "\u202F" || three == "\u205F" || three == "\u3000" || three == "\uFEFF";
  return is_space && three.size() == 3 ? 3 : 0;
}

/// A word that this thread has met. Most words come again and again, and then cost no look-up.
struct alignas(32) RecentWord {
  Name name;
  std::uint16_t index = 0;  ///< Among the dialect's words.
  /// A copy of a short name's text, because following `name` to its own misses the processor's cache.
  std::uint8_t size = 0;
  std::array<char, 21> letters{};

  bool spells(std::string_view text) const {
    return text.size() <= letters.size() ? std::string_view(letters.data(), size) == text : name == text;
  }

  void remember(std::string_view text, const Syntax& syntax) {
    name = Name(text);
    index = syntax.index_of(name.lower());
    size =
        static_cast<std::uint8_t>(text.size() <= letters.size() ? text.copy(letters.data(), text.size()) : 0);
  }
};

struct RecentWords {
  static constexpr unsigned kBits = 12;

  const Syntax* syntax = nullptr;
  std::array<RecentWord, 1U << kBits> slots;
};

RecentWords& recent_words(const Syntax& syntax) {
  thread_local RecentWords recent;
  if (recent.syntax != &syntax) recent = {.syntax = &syntax};
  return recent;
}

class Lexer {
 public:
  Lexer(std::string_view text, const Syntax& syntax) : text_(text), syntax_(syntax) {}

  LexedText run() && {
    constexpr std::size_t kUsualTokenBytes = 4;
    lexed_.tokens.reserve(text_.size() / kUsualTokenBytes + 2);
    while (at_ < text_.size()) {
      const char first = text_[at_];
      if (is_space(first)) {
        skip_spaces();
      } else if (is_word_start(first)) {
        if (!read_plain_word()) read_word();
      } else if (is_digit(first)) {
        read_number();
      } else if (!read_special(first)) {
        read_mark();
      }
    }
    add(sym::END_OF_TEXT, 0);
    return std::move(lexed_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  char peek(std::size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool has(Feature feature) const { return syntax_.has(feature); }
  std::size_t line_size() const { return std::min(rest().find_first_of("\n\r"), rest().size()); }
  bool starts_statement() const { return lexed_.tokens.size() == statement_start_; }

  void add(const Token& token, std::size_t size) {
    lexed_.tokens.emplace_back(token).span = span_at(at_, size);
    if (token.kind == sym::SEMICOLON || token.kind == sym::CLIENT_COMMAND) {
      statement_start_ = lexed_.tokens.size();
      open_brackets_.clear();
    }
    at_ += size;
  }

  /// A size of `kNever` means that it is never closed. Returns true, for `read_special`.
  bool add(Symbol kind, std::size_t size) {
    add(Token{.kind = size == kNever ? sym::INVALID : kind}, std::min(size, rest().size()));
    return true;
  }

  bool add_comment(std::size_t size) {
    if (size == kNever) return add(sym::INVALID, size);
    lexed_.comments.push_back(span_at(at_, size));
    at_ += size;
    return true;
  }

  std::size_t size_through(std::string_view closing) const {
    const std::size_t found = rest().find(closing, 2);
    return found == kNever ? kNever : found + closing.size();
  }

  /// The length of the word that goes on at `size`.
  std::size_t word_size(std::size_t size) const {
    while (is_word_part(peek(size)) && (is_ascii(peek(size)) || wide_space_size(rest().substr(size)) == 0))
      ++size;
    return size;
  }

  void skip_spaces() {
    std::size_t end = at_ + 1;
    while (end < text_.size() && is_space(text_[end])) ++end;
    at_ = end;
  }

  /// The usual word, which is all ASCII and starts no quoted text. False for any other.
  bool read_plain_word() {
    std::size_t end = at_;
    Fingerprint hash = 0;
    for (; end < text_.size() && kAsciiWordParts[static_cast<unsigned char>(text_[end])]; ++end)
      hash = std::rotl(hash, 5) ^ static_cast<unsigned char>(text_[end]);
    const char next = peek(end - at_);
    if (!is_ascii(next) || next == '@' || may_follow_prefix(next)) return false;
    const std::string_view text = text_.substr(at_, end - at_);
    RecentWord& word = recent_.slots[combine(0, hash) >> (64 - RecentWords::kBits)];
    if (!word.spells(text)) word.remember(text, syntax_);
    lexed_.tokens.push_back(
        {.span = span_at(at_, text.size()), .name = word.name, .kind = sym::IDENT, .word = word.index});
    at_ = end;
    return true;
  }

  void read_word() {
    if (!is_ascii(peek(0))) {
      if (const std::size_t space = wide_space_size(rest()); space != 0) {
        at_ += space;
        return;
      }
      if (const std::size_t star = macro_star_size(rest()); star != 0) {
        add(sym::MACRO_STAR, star);
        return;
      }
    }
    const std::size_t size = word_size(1);
    if (size <= 2 && may_follow_prefix(peek(size)) && read_quoted()) return;
    const bool goes_on = peek(size) == '@' && has(Feature::kAtNames) && is_word_start(peek(size + 1));
    add_word(goes_on ? word_size(size + 1) : size);
  }

  void add_word(std::size_t size) {
    const std::string_view text = rest().substr(0, size);
    Token token{.name = Name(text), .kind = sym::IDENT};
    if (!std::ranges::all_of(text, is_ascii) && has_hole(text)) {
      token.kind = size == kHoleBytes ? sym::HOLE : sym::NAME;
    } else {
      token.word = syntax_.index_of(token.key());
    }
    add(token, size);
  }

  bool read_quoted() {
    const std::optional<Quoting> quoting = quoting_at(rest(), syntax_);
    if (!quoting) return false;
    const std::size_t size = quoted_size(rest(), *quoting);
    if (!quoting->is_name || size == kNever) return add(sym::STRING, size);
    std::string name;
    append_unquoted(name, rest().substr(0, size), *quoting);
    add(Token{.name = Name(name), .kind = sym::NAME}, size);
    return true;
  }

  std::size_t digits_end(std::size_t size, bool (*is_a_digit)(char) = is_digit) const {
    const bool separators = has(Feature::kDigitSeparators);
    while (is_a_digit(peek(size)) || (separators && peek(size) == '_' && is_a_digit(peek(size + 1)))) ++size;
    return size;
  }

  void read_number() {
    const bool is_field = !lexed_.tokens.empty() && lexed_.tokens.back().kind == sym::DOT &&
                          lexed_.tokens.back().span.end == at_;
    if (is_field && (has(Feature::kDashedNames) || has(Feature::kDigitNames))) return add_word(word_size(1));
    const char radix = to_lower(peek(1));
    if (has(Feature::kRadixNumbers) && peek(0) == '0' && (radix == 'x' || radix == 'o' || radix == 'b')) {
      add(sym::NUMBER, digits_end(2, is_hex_digit));
      return;
    }
    std::size_t size = digits_end(0);
    const bool has_point = peek(size) == '.';
    if (has_point) size = digits_end(size + 1);
    const std::size_t sign = peek(size + 1) == '+' || peek(size + 1) == '-' ? 1 : 0;
    if (to_lower(peek(size)) == 'e' && is_digit(peek(size + 1 + sign))) size = digits_end(size + 1 + sign);
    if (is_word_start(peek(size))) {
      const std::size_t end = word_size(size);
      const std::string suffix = to_lower(rest().substr(size, end - size));
      const bool is_suffix =
          suffix == "bd" || (suffix.size() == 1 && std::string_view("lsydf").contains(suffix));
      if (is_suffix && has(Feature::kNumberSuffixes)) {
        size = end;
      } else if (!has_point && end != size && (has(Feature::kDigitNames) || has_hole(suffix))) {
        add_word(end);
        return;
      }
    }
    add(sym::NUMBER, size);
  }

  /// Whether a `.` here goes on from a name, so that `t.1st` holds no number.
  bool follows_name() const {
    if (lexed_.tokens.empty()) return false;
    const Token& last = lexed_.tokens.back();
    return last.span.end == at_ && last.is_name() && !syntax_.word(last).reserved;
  }

  std::size_t block_comment_size() const {
    if (!has(Feature::kNestedComments)) return size_through("*/");
    std::size_t depth = 0;
    for (std::size_t size = 0; size < rest().size(); ++size) {
      if (peek(size) == '/' && peek(size + 1) == '*') {
        ++depth;
        ++size;
      } else if (peek(size) == '*' && peek(size + 1) == '/') {
        ++size;
        if (--depth == 0) return size + 1;
      }
    }
    return kNever;
  }

  /// Reads what starts with a mark but is none. False if it is a mark after all.
  bool read_special(char first) {
    const char second = peek(1);
    switch (first) {
      case '\'':
      case '"':
      case '`': return read_quoted();
      case '-': return second == '-' && add_comment(line_size());
      case '/':
        if (second == '*') return add_comment(block_comment_size());
        // `put file:///tmp/a.csv` holds no comment.
        return second == '/' && has(Feature::kSlashComments) && !text_.substr(0, at_).ends_with(':') &&
               !text_.substr(0, at_).ends_with(":/") && add_comment(line_size());
      case '.':
        if (is_digit(second) && !follows_name()) {
          read_number();
          return true;
        }
        return has(Feature::kDotCommands) && starts_statement() && add(sym::CLIENT_COMMAND, line_size());
      case '!':
        return has(Feature::kBangCommands) && starts_statement() && add(sym::CLIENT_COMMAND, line_size());
      case '\\': return has(Feature::kClientCommands) && add(sym::CLIENT_COMMAND, line_size());
      case ';': return has(Feature::kClientCommands) && read_copy_data();
      case '&':
        return has(Feature::kAmpersandVariables) && (is_word_start(second) || second == '{') &&
               add(sym::TEMPLATE, 2);
      case '#': return read_hash();
      case '$': return read_dollar();
      case '@': return read_at();
      case '?': return read_question_mark();
      case '{': return read_template(second);
      default: return false;
    }
  }

  /// It keeps its name, since it may be the start of `?::`.
  bool read_question_mark() {
    if (!has(Feature::kQuestionParameters)) return false;
    Token token = syntax_.mark('?');
    token.kind = sym::PARAMETER;
    add(token, digits_end(1));
    return true;
  }

  bool read_template(char second) {
    if (second != '{' && second != '%' && second != '#') return false;
    const std::size_t size = size_through(second == '{' ? "}}" : second == '%' ? "%}" : "#}");
    return add(sym::TEMPLATE, std::min(size, rest().size()));
  }

  /// The rows after `copy ... from stdin;` run to a line that holds `\.`.
  bool read_copy_data() {
    const Tokens statement = Tokens(lexed_.tokens).subspan(statement_start_);
    if (statement.empty() || !statement.front().is("copy")) return false;
    if (std::ranges::none_of(statement, [](const Token& token) { return token.is("stdin"); })) return false;
    const std::size_t end = rest().find("\n\\.");
    return end != kNever && add(sym::SEMICOLON, end);
  }

  bool read_hash() {
    if (has(Feature::kHashComments)) return add_comment(line_size());
    if (has(Feature::kHashPositions) && is_digit(peek(1))) return add(sym::POSITIONAL, digits_end(1));
    if (!has(Feature::kHashNames) || !is_word_start(peek(1))) return false;
    add_word(word_size(1));
    return true;
  }

  bool read_dollar() {
    if (read_quoted()) return true;
    if (is_digit(peek(1)))
      return add(has(Feature::kDollarPositions) ? sym::POSITIONAL : sym::PARAMETER, digits_end(1));
    if (peek(1) == '{') {
      // A client puts text in its place, so it is a template.
      return add(sym::TEMPLATE, std::min(size_through("}"), rest().size()));
    }
    return has(Feature::kDollarVariables) && is_word_start(peek(1)) && add(sym::PARAMETER, word_size(1));
  }

  bool read_at() {
    if (has(Feature::kStages)) {
      std::size_t size = 1;
      bool quoted = false;
      for (; size < rest().size(); ++size) {
        quoted ^= peek(size) == '"';
        if (!quoted && (is_space(peek(size)) || std::string_view("(),;").contains(peek(size)))) break;
      }
      return add(sym::STAGE, size);
    }
    if (!has(Feature::kAtVariables)) return false;
    const std::size_t marks = peek(1) == '@' ? 2 : 1;
    if (peek(marks) == '`') return add(sym::PARAMETER, size_through("`"));
    return is_word_part(peek(marks)) && add(sym::PARAMETER, word_size(marks));
  }

  /// PostgreSQL's rule: a run of operator characters, but `a*-1` is still a product.
  std::size_t free_operator_size() const {
    constexpr std::size_t kLongestOperator = 63;
    const std::string_view characters =
        has(Feature::kQuestionParameters) ? "+-*/<>=~!@#%^&|" : "+-*/<>=~!@#%^&|?";
    std::string_view run = rest().substr(0, kLongestOperator);
    run = run.substr(0, run.find_first_not_of(characters));
    run = run.substr(0, std::min(run.find("--"), run.find("/*")));
    if (has(Feature::kHashPositions) && run.ends_with('#') && is_digit(peek(run.size())))
      run.remove_suffix(1);
    if (run.find_first_of("~!@#%^&|?") == kNever) {
      while (run.ends_with('+') || run.ends_with('-')) run.remove_suffix(1);
    }
    return run.size();
  }

  std::size_t mark_size() const {
    const Symbol kind = syntax_.mark(peek(0)).kind;
    if (kind == sym::COMMA || kind == sym::LPAREN || kind == sym::RPAREN || is_space(peek(1))) return 1;
    if (syntax_.levels().other != 0 && peek(0) != ':') return std::max<std::size_t>(free_operator_size(), 1);
    for (const std::string_view mark : syntax_.long_marks()) {
      if (mark.front() == peek(0) && rest().starts_with(mark)) return mark.size();
    }
    return 1;
  }

  void read_mark() {
    const std::size_t size = mark_size();
    const bool is_known = size == 1 && syntax_.mark(peek(0)).kind != sym::NONE;
    const Token token = is_known ? syntax_.mark(peek(0)) : syntax_.make_mark(rest().substr(0, size));
    const auto index = static_cast<std::uint32_t>(lexed_.tokens.size());
    if (token.opens()) {
      open_brackets_.push_back(index);
    } else if (token.closes() && !open_brackets_.empty()) {
      lexed_.tokens[open_brackets_.back()].partner = index - open_brackets_.back();
      open_brackets_.pop_back();
    }
    add(token, size);
  }

  std::string_view text_;
  const Syntax& syntax_;
  RecentWords& recent_ = recent_words(syntax_);
  std::size_t at_ = 0;
  LexedText lexed_;
  std::size_t statement_start_ = 0;
  std::vector<std::uint32_t> open_brackets_;
};

}  // namespace

LexedText lex(std::string_view text, const Syntax& syntax) { return Lexer(text, syntax).run(); }

}  // namespace headwater::parser
