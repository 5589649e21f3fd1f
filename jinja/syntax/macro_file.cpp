#include "jinja/macro_file.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/text.h"
#include "jinja/syntax/lexer.h"
#include "jinja/syntax/tree.h"
#include "jinja/values/unicode.h"

namespace headwater::jinja {
namespace {

/// In the order of `BlockKind`.
constexpr std::array<std::string_view, 5> kBlockWords = {"macro", "test", "materialization", "snapshot",
                                                         "docs"};

std::string_view word_of(BlockKind kind) { return kBlockWords.at(static_cast<std::size_t>(kind)); }

/// Like dbt's own scanner, it knows only comments, raw blocks, strings and the first two words of a tag.
class BlockScanner {
 public:
  explicit BlockScanner(const SourceFilePtr& file) : file_(file), text_(file->text()) {}

  BlockFile run() {
    for (std::size_t opening = find_opening(text_, 0); opening != kNotFound;) {
      const std::size_t end = scan(opening);
      if (end == kNotFound)
        report(span_at(opening, 2), formatted("this `{}` is never closed", text_.substr(opening, 2)));
      opening = find_opening(text_, end);
    }
    report_open_block();
    return std::move(result_);
  }

 private:
  void report(Span span, std::string message) {
    if (!result_.error) result_.error = Error{.message = std::move(message), .location = {file_, span}};
  }

  void report_open_block() {
    if (!open_) return;
    report(open_->name_span,
           formatted("this `{0}` is never closed with `{{% end{0} %}}`", word_of(open_->kind)));
  }

  Span word_at(std::size_t from) const {
    const std::size_t begin = text_.size() - strip_left(text_.substr(from)).size();
    std::size_t end = begin;
    while (end < text_.size() &&
           (is_letter(text_[end]) || text_[end] == '_' || (end > begin && is_digit(text_[end]))))
      ++end;
    return span_at(begin, end - begin);
  }

  std::size_t end_of_tag(std::size_t from, std::string_view closing) const {
    while (from < text_.size()) {
      const char c = text_[from];
      if (c == closing.front() && text_.substr(from).starts_with(closing)) return from + 2;
      from = c == '\'' || c == '"' ? end_of_string(text_, from) : from + 1;
    }
    return kNotFound;
  }

  /// Gives the offset just after what starts at `opening`.
  std::size_t scan(std::size_t opening) {
    if (text_[opening + 1] == '{') return end_of_tag(opening + 2, "}}");
    if (text_[opening + 1] == '#') {
      const std::size_t closing = text_.find("#}", opening + 2);
      return closing == kNotFound ? kNotFound : closing + 2;
    }
    const Span word = word_at(opening + (text_.substr(opening).starts_with("{%-") ? 3 : 2));
    if (word.empty()) return opening + 2;
    if (word.in(text_) == "raw") {
      const std::optional<Span> closing = find_end_of_raw(text_, word.end);
      return closing ? closing->end : kNotFound;
    }
    const std::size_t end = end_of_tag(word.end, "%}");
    if (end != kNotFound) visit_tag(span_at(opening, end - opening), word);
    return end;
  }

  void visit_tag(Span tag, Span word_span) {
    const std::string_view word = word_span.in(text_);
    if (open_ && word.starts_with("end") && word.substr(3) == word_of(open_->kind)) return close_block(tag);
    const auto* const found = std::ranges::find(kBlockWords, word);
    if (found == kBlockWords.end()) return;
    report_open_block();
    const Span name = word_at(word_span.end);
    if (name.empty()) report(tag, formatted("this `{}` has no name", word));
    open_ =
        Block{static_cast<BlockKind>(found - kBlockWords.begin()), Name(name.in(text_)), name, {file_, tag}};
  }

  void close_block(Span closing) {
    const Span opening = open_->whole.span;
    std::string_view body = Span{opening.end, closing.begin}.in(text_);
    if (opening.in(text_).ends_with("-%}")) body = strip_left(body);
    if (closing.in(text_).starts_with("{%-")) body = strip_right(body);
    open_->body = {file_, span_at(static_cast<std::size_t>(body.data() - text_.data()), body.size())};
    open_->whole.span = opening.to(closing);
    if (!open_->name.empty()) result_.blocks.push_back(std::move(*open_));
    open_.reset();
  }

  const SourceFilePtr& file_;
  std::string_view text_;
  std::optional<Block> open_;
  BlockFile result_;
};

/// From `{% materialization view, adapter='duckdb' %}`.
std::string_view adapter_of(const Block& block) {
  const std::string_view header =
      Span{block.name_span.end, block.body.span.begin}.in(block.whole.file->text());
  const std::size_t quote = header.find_first_of("'\"", header.find("adapter"));
  const std::size_t end = quote == kNotFound ? kNotFound : end_of_string(header, quote);
  return end == kNotFound ? "default" : header.substr(quote + 1, end - quote - 2);
}

Name callable_name(const Block& block) {
  if (block.kind == BlockKind::kTest) return Name("test_" + block.name.str());
  if (block.kind != BlockKind::kMaterialization) return block.name;
  return Name(formatted("materialization_{}_{}", block.name.text(), adapter_of(block)));
}

}  // namespace

BlockFile split_blocks(const SourceFilePtr& file) { return BlockScanner(file).run(); }

Macro::Macro(Block block, Name package)
    : block_(std::move(block)),
      name_(callable_name(block_)),
      package_(package),
      fingerprint_(fingerprint_of(block_.whole.text())) {}

const Template& Macro::parsed() const {
  std::call_once(once_, [this] { parsed_.emplace(block_.whole); });
  return *parsed_;
}

const Function& function_of(const Tree& macro) {
  return *macro.root->body.front()->expr->as<FunctionExpr>().function;
}

std::vector<Name> Macro::parameters() const {
  std::vector<Name> names;
  if (error() != nullptr) return names;
  for (const Function::Parameter& parameter : function_of(parsed().tree()).parameters)
    names.push_back(parameter.name);
  return names;
}

}  // namespace headwater::jinja
