#include "frontends/dataform/sqlx.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/dataform/javascript_text.h"

namespace headwater::dataform {
namespace {

using Section = Sqlx::Section;
using Kind = Sqlx::Part::Kind;

constexpr auto kSections =
    std::to_array<std::pair<std::string_view, Section>>({{"pre_operations", Section::kPreOperations},
                                                         {"post_operations", Section::kPostOperations},
                                                         {"incremental_where", Section::kIncrementalWhere}});

class Parser {
 public:
  explicit Parser(const SourceFilePtr& file) : file_(file), text_(file->text()) {}

  std::expected<Sqlx, Diagnostic> parse() && {
    while (at_ < text_.size() && !fault_) quote_.empty() ? read_sql() : read_string();
    end_sql(file_->whole().end);
    if (section_ != Section::kQuery) fail(block_, "this block is never closed");
    if (fault_) return std::unexpected(*std::move(fault_));
    return std::move(sqlx_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  std::uint32_t find_or_end(std::string_view wanted, std::size_t from) const {
    return static_cast<std::uint32_t>(std::min(text_.find(wanted, from), text_.size()));
  }

  void fail(Span span, std::string message) {
    if (!fault_) fault_ = {rules::kTemplateError, {file_, span}, std::move(message)};
  }

  void end_sql(std::uint32_t end) {
    if (sql_start_ < end) sqlx_.parts.push_back({Kind::kSql, section_, {sql_start_, end}});
  }

  /// Ends the SQL at the cursor, which goes on from `next`.
  void jump_to(std::uint32_t next) {
    end_sql(at_);
    sql_start_ = at_ = next;
  }

  /// The cursor is at a mark that ends in the `{` at `brace`. Gives the code with its braces.
  Span read_code(std::uint32_t brace) {
    const std::optional<std::uint32_t> end = end_of_code(text_, brace + 1);
    if (!end) fail({at_, brace + 1}, formatted("this `{}` is never closed", Span{at_, brace + 1}.in(text_)));
    jump_to(end ? *end + 1 : file_->whole().end);
    return {brace, at_};
  }

  void read_call() {
    const std::uint32_t start = at_;
    const Span code = read_code(at_ + 1);
    sqlx_.parts.push_back({Kind::kCall, section_, {start, code.end}});
  }

  void read_string() {
    if (rest().starts_with("${")) return read_call();
    const bool is_end = rest().starts_with(quote_);
    at_ += is_end ? static_cast<std::uint32_t>(quote_.size())
                  : 1U + static_cast<std::uint32_t>(
                             rest().starts_with("\\\\") ||
                             (rest().starts_with('\\') && rest().substr(1).starts_with(quote_.front())));
    if (is_end) quote_ = {};
  }

  /// A comment is left as it is, with any `${` in it.
  void read_sql() {
    const char c = text_[at_];
    if (rest().starts_with("${")) return read_call();
    if (rest().starts_with("--")) return read_line_comment();
    if (is_word_character(c)) return read_word();
    if (rest().starts_with("/*") && rest().contains("*/")) {
      at_ = find_or_end("*/", at_ + 1) + 2;
    } else if (c == '\'' || c == '"') {
      quote_ = rest().substr(0, rest().starts_with(std::string(3, c)) ? 3 : 1);
      at_ += static_cast<std::uint32_t>(quote_.size());
    } else if (c == '}' && section_ != Section::kQuery) {
      jump_to(at_ + 1);
      sqlx_.parts.push_back({Kind::kSeparator, std::exchange(section_, Section::kQuery), {at_, at_}});
    } else {
      ++at_;
    }
  }

  void read_line_comment() {
    const Span line{static_cast<std::uint32_t>(text_.rfind('\n', at_) + 1), find_or_end("\n", at_)};
    const Span mark{at_, line.end};
    if (trim(line.in(text_)) != "---") {
      at_ = line.end;
      return;
    }
    jump_to(line.end);
    sqlx_.parts.push_back({Kind::kSeparator, section_, mark});
  }

  void read_word() {
    const Span word{at_, word_at(text_, at_).end};
    const std::string_view name = word.in(text_);
    auto brace =
        static_cast<std::uint32_t>(std::min(text_.find_first_not_of(" \t\n", word.end), text_.size()));
    // A unit test's `input "name" {`.
    if (name == "input" && text_.substr(brace).starts_with('"'))
      brace = static_cast<std::uint32_t>(std::min(text_.find_first_of("{\n", brace), text_.size()));
    const auto section = std::ranges::find(kSections, name, [](const auto& each) { return each.first; });
    const bool is_block = section_ == Section::kQuery && text_.substr(brace).starts_with('{');
    if (is_block && name == "config") {
      if (!sqlx_.config.empty()) fail(word, "a file has only one `config` block");
      sqlx_.config = read_code(brace);
    } else if (is_block && name == "js") {
      const Span code = read_code(brace);
      sqlx_.parts.push_back(
          {Kind::kScript, section_, {code.begin + 1, std::max(code.begin + 1, code.end - 1)}});
    } else if (is_block && (section != kSections.end() || name == "input")) {
      jump_to(brace + 1);
      section_ = section == kSections.end() ? Section::kInput : section->second;
      block_ = word;
    } else {
      at_ = word.end;
    }
  }

  const SourceFilePtr& file_;
  std::string_view text_;
  std::uint32_t at_ = 0;
  std::uint32_t sql_start_ = 0;
  std::string_view quote_;  ///< Of the SQL string that the cursor is in.
  Section section_ = Section::kQuery;
  Span block_;
  Sqlx sqlx_;
  std::optional<Diagnostic> fault_;
};

std::string line_breaks_in(const SourceFile& file, Span span) {
  std::string breaks;
  breaks.resize(static_cast<std::size_t>(std::ranges::count(span.in(file.text()), '\n')), '\n');
  return breaks;
}

}  // namespace

std::expected<Sqlx, Diagnostic> parse_sqlx(const SourceFilePtr& file) { return Parser(file).parse(); }

std::string config_code(const SourceFile& file, const Sqlx& sqlx) {
  return formatted("{}({})", line_breaks_in(file, {0, sqlx.config.begin}),
                   sqlx.config.empty() ? "{}" : sqlx.config.in(file.text()));
}

std::string body_code(const SourceFile& file, const Sqlx& sqlx) {
  std::string code =
      "(function (ctx, require, {self, ref, resolve, name, schema, database, when, incremental}) { const "
      "$calls = []; {";
  std::uint32_t done = 0;
  for (const Sqlx::Part& part : sqlx.parts) {
    if (part.kind != Kind::kCall && part.kind != Kind::kScript) continue;
    code += line_breaks_in(file, {done, part.span.begin});
    const std::string_view written = part.span.in(file.text());
    code +=
        part.kind == Kind::kCall ? formatted("$calls.push(() => `{}`);", written) : formatted("{};", written);
    done = part.span.end;
  }
  return code + "} return $calls; })";
}

}  // namespace headwater::dataform
