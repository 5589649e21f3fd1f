#include "frontends/dbt/consumers/yaml_map.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/render/context.h"

namespace headwater::dbt {
namespace {

/// A long list of values repeats its quotes and commas, and comparing from each would take quadratic time.
constexpr std::size_t kMostCandidates = 32;
constexpr std::size_t kBytesOfToken = 4;  ///< Roughly.

/// A word, or one other character that is no white space.
struct Token {
  Span span;
  std::string lower;
  bool is_first = false;  ///< Of its text.
};

void add_tokens(std::string_view text, Span part, std::vector<Token>& tokens) {
  const std::size_t first = tokens.size();
  for (std::uint32_t at = part.begin; at < part.end;) {
    Span span{at, at + 1};
    while (is_word_character(text[at]) && span.end < part.end && is_word_character(text[span.end]))
      ++span.end;
    if (!is_space(text[at])) tokens.push_back({span, to_lower(span.in(text)), tokens.size() == first});
    at = span.end;
  }
}

/// Tokens of the SQL that follow each other in one scalar too.
struct Run {
  std::size_t first = 0;  ///< Among the written tokens.
  std::size_t length = 0;
  bool is_whole_text = false;
  bool goes_on = false;  ///< It lies further on in the scalar of the run before it.
  bool is_ambiguous = false;

  auto rank() const { return std::tuple(length, is_whole_text, goes_on); }
};

class Mapper {
 public:
  Mapper(std::string_view sql, const YamlOrigin& origin, const SourceMap& made)
      : sql_(sql), entry_(origin.entry), made_(made), builder_(origin.entry) {
    for (const Span text : origin.texts) add_tokens(entry_.file->text(), text, written_);
    by_word_ = std::ranges::to<std::vector>(std::views::iota(std::size_t{0}, written_.size()));
    std::ranges::stable_sort(by_word_, {}, std::bind_front(&Mapper::word_of, this));
    printed_.reserve(sql.size() / kBytesOfToken);
    add_tokens(sql, span_at(0, sql.size()), printed_);
  }

  SourceMap map(Span searched) && {
    if (printed_.empty() || printed_.front().span.begin > 0) builder_.add(0, {entry_.span});
    for (std::size_t at = 0; at < printed_.size();) {
      const Span span = printed_[at].span;
      const Origin origin = made_.origin_of(span);
      const bool is_macro_text = origin.in_macro.file && origin.in_macro.text() == span.in(sql_);
      const Run run =
          is_macro_text || !searched.contains(span) || is_in_relation(span) ? Run() : best_run(at);
      if (run.length == 0) {
        add_untraced(span, origin, is_macro_text);
      } else {
        add_run(at, run);
      }
      at += std::max<std::size_t>(run.length, 1);
    }
    for (const SourceMap::Tagged& tagged : made_.tagged()) builder_.add_tag(tagged);
    return std::move(builder_).finish(sql_.size());
  }

 private:
  const std::string& word_of(std::size_t written) const { return written_[written].lower; }

  bool is_in_relation(Span span) const {
    return std::ranges::any_of(made_.tagged(),
                               [&](const auto& tagged) { return tagged.span.contains(span); });
  }

  bool ends_text(std::size_t written) const {
    return written == written_.size() || written_[written].is_first;
  }

  Run run_from(std::size_t printed, std::size_t written) const {
    Run run{.first = written, .length = 1, .goes_on = next_ <= written && written < end_of_text_};
    while (printed + run.length < printed_.size() && !ends_text(written + run.length) &&
           printed_[printed + run.length].lower == word_of(written + run.length))
      ++run.length;
    run.is_whole_text = written_[written].is_first && ends_text(written + run.length);
    return run;
  }

  Run best_run(std::size_t printed) const {
    const auto candidates = std::ranges::equal_range(by_word_, printed_[printed].lower, {},
                                                     std::bind_front(&Mapper::word_of, this));
    Run best;
    for (const std::size_t written : candidates | std::views::take(kMostCandidates)) {
      const Run run = run_from(printed, written);
      if (run.rank() > best.rank()) {
        best = run;
      } else if (run.rank() == best.rank() && !run.goes_on) {
        best.is_ambiguous = true;
      }
    }
    // A bracket or a comma alone tells nothing of where it comes from.
    const bool is_mark = best.length == 1 && !is_word_character(printed_[printed].lower.front());
    return is_mark && !best.is_whole_text && !best.goes_on ? Run() : best;
  }

  /// Each stretch that has the same white space on both sides is one piece.
  void add_run(std::size_t printed, const Run& run) {
    const auto shift_at = [&](std::size_t step) {
      return written_[run.first + step].span.begin - printed_[printed + step].span.begin;
    };
    for (std::size_t step = 0; step < run.length; ++step) {
      const Span to = printed_[printed + step].span;
      const Span from = written_[run.first + step].span;
      if (step == 0 || run.is_ambiguous || shift_at(step) != shift_at(step - 1))
        builder_.add(to.begin, {from, !run.is_ambiguous});
      const bool ends_piece = step + 1 == run.length || shift_at(step + 1) != shift_at(step);
      if (ends_piece && to.end < sql_.size() && is_space(sql_[to.end]))
        builder_.add(to.end, {{from.end, from.end}});
    }
    for (end_of_text_ = next_ = run.first + run.length; !ends_text(end_of_text_);) ++end_of_text_;
    last_macro_.reset();
  }

  void add_untraced(Span span, const Origin& origin, bool is_macro_text) {
    const bool is_in_macro = is_in_user_file(origin.in_macro);
    const Stretch stretch = is_in_macro
                                ? Stretch{origin.macro, is_macro_text,
                                          origin.in_macro.span.begin - (is_macro_text ? span.begin : 0)}
                                : Stretch();
    if (std::exchange(last_macro_, stretch) == stretch) return;
    builder_.add(span.begin, {entry_.span});
    if (is_in_macro)
      builder_.attribute_to_macro(origin.macro, origin.in_macro.file, {origin.in_macro.span, is_macro_text});
  }

  /// What is the same for the tokens of one piece of a macro's output.
  struct Stretch {
    Name macro;
    bool is_literal = false;
    std::uint32_t shift = 0;

    friend bool operator==(const Stretch&, const Stretch&) = default;
  };

  std::string_view sql_;
  const Location& entry_;
  const SourceMap& made_;
  SourceMap::Builder builder_;
  std::vector<Token> written_;
  std::vector<std::size_t> by_word_;
  std::vector<Token> printed_;
  // The written tokens that follow the last run in its scalar.
  std::size_t next_ = 0;
  std::size_t end_of_text_ = 0;
  std::optional<Stretch> last_macro_;
};

}  // namespace

SourceMap map_to_yaml(std::string_view sql, Span searched, const YamlOrigin& origin, const SourceMap& made) {
  return Mapper(sql, origin, made).map(searched);
}

}  // namespace headwater::dbt
