#include "lineage/derivation.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <unordered_set>

#include "base/format.h"
#include "base/source_map.h"
#include "base/text.h"
#include "parser/macro_star.h"
#include "parser/scan.h"

namespace headwater::lineage {
namespace {

using semantic::Derivation;
using semantic::StepId;
using Kind = Derivation::Step::Kind;

constexpr std::size_t kLongestExpressionBytes = 600;

Fingerprint wording_of(std::span<const Lexeme> tokens) {
  Fingerprint wording = 0;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Lexeme& token = tokens[index];
    if (token.is_name() && index + 1 < tokens.size() && tokens[index + 1].is(".")) {
      ++index;
    } else if (!token.is("as")) {
      wording = combine(wording,
                        token.is_name() ? fingerprint_of(to_lower(token.text)) : fingerprint_of(token.text));
    }
  }
  return wording;
}

Quote quote(const Feed& feed, Span span, Name cte) {
  std::vector<Lexeme> tokens = parser::scan(feed.text, span, *feed.statement->derivation->syntax);
  std::erase_if(tokens, [](const Lexeme& token) { return token.kind == Lexeme::Kind::kComment; });
  std::string sql;
  const Lexeme* last = nullptr;
  for (const Lexeme& token : tokens) {
    const bool is_apart = last != nullptr && last->span.end < token.span.begin;
    if (is_apart && !last->opens_bracket() && !token.closes_bracket() && !token.is(",")) sql += ' ';
    sql += token.span.in(feed.text);
    last = &token;
  }
  const Origin origin = feed.map->origin_of(span);
  return {with_visible_holes(parser::with_visible_stars(sql)), wording_of(tokens), origin.location,
          origin.macro, cte};
}

/// The output of a template maps to what stands between `{{` and `}}`, which reads wrongly without them.
std::string_view with_template_braces(const Location& location) {
  constexpr std::string_view kPadding = " \t\n-";
  const std::string_view text = location.file->text();
  const std::string_view before =
      text.substr(0, text.substr(0, location.span.begin).find_last_not_of(kPadding) + 1);
  const std::size_t after = std::min(text.find_first_not_of(kPadding, location.span.end), text.size());
  const std::size_t begin = before.ends_with("{{") ? before.size() - 2 : location.span.begin;
  const std::size_t end = text.substr(after).starts_with("}}") ? after + 2 : location.span.end;
  return text.substr(begin, end - begin);
}

/// The last step of the column in one of its relation's statements. `position` is where it probably is.
StepId last_step(const Feed& feed, Name name, std::size_t position) {
  const semantic::BoundStatement& statement = *feed.statement;
  if (!statement.derivation) return {};
  const std::vector<semantic::Column>& given = statement.schema->columns;
  if (position >= given.size() || given[position].name != name) {
    const auto is_it = [&](const semantic::Column& column) { return column.name.lower() == name.lower(); };
    position = static_cast<std::size_t>(std::ranges::find_if(given, is_it) - given.begin());
  }
  return position < statement.columns.size() ? statement.columns[position].step : StepId();
}

/// Lists the steps of one column in one statement. A chain of CTEs may be longer than the stack is deep, so
/// this does not recurse.
class StepLister {
 public:
  StepLister(const Feed& feed, std::vector<Step>& listed) : feed_(feed), listed_(listed) {}

  void list(StepId last) {
    pending_.push_back({last});
    while (!pending_.empty()) {
      const Pending next = std::move(pending_.back());
      pending_.pop_back();
      if (seen_.insert(next.id.index()).second)
        visit(feed_.statement->derivation->steps[next.id.index()], next);
    }
  }

 private:
  struct Pending {
    StepId id;
    std::uint32_t depth = 0;
    std::string remark;
    Span shown;  ///< Of the step that reads it, whose text holds that of a subquery's steps.
  };

  void visit(const Derivation::Step& step, const Pending& at) {
    if (step.kind == Kind::kArms) {
      for (std::size_t arm = step.inputs.size(); arm > 0; --arm)
        pending_.push_back(
            {step.inputs[arm - 1], at.depth, formatted("arm {} of {}", arm, step.inputs.size()), at.shown});
      return;
    }
    const bool only_passes = step.kind == Kind::kCopy && step.name.lower() == step.original.lower();
    const bool is_shown =
        !at.shown.contains(step.span) && (!only_passes || at.depth == 0 || !at.remark.empty());
    if (is_shown) listed_.push_back(shown(step, at));
    for (const StepId input : std::views::reverse(step.inputs))
      pending_.push_back({input, at.depth + (is_shown ? 1 : 0), "", is_shown ? step.span : at.shown});
  }

  Step shown(const Derivation::Step& step, const Pending& at) const {
    Step result{quote(feed_, step.span, step.cte), step.name, at.remark, at.depth, step.kind == Kind::kCopy};
    const auto add_remark = [&](std::string_view remark) {
      result.remark.append(result.remark.empty() ? "" : ", ").append(remark);
    };
    if (result.is_copy && result.sql.contains('*')) {
      result.sql = step.original.str();
      result.wording = combine(0, fingerprint_of(step.original.lower().text()));
    }
    if (step.kind == Kind::kValues) add_remark("the first row of VALUES");
    if (step.kind == Kind::kPivot) {
      if (result.sql.empty()) result = {quote(feed_, step.label, step.cte), step.name, at.remark, at.depth};
      if (step.span.empty()) result.sql = "count(*)";
      add_remark(formatted("pivoted for {}", quote(feed_, step.label, {}).sql));
    }
    return result;
  }

  const Feed& feed_;
  std::vector<Step>& listed_;
  std::vector<Pending> pending_;
  std::unordered_set<std::size_t> seen_;
};

}  // namespace

bool Step::is_plain_copy() const {
  return is_copy && remark.empty() && wording == combine(0, fingerprint_of(name.lower().text()));
}

std::string Step::context() const {
  std::vector<std::string> parts;
  if (!remark.empty()) parts.push_back(remark);
  if (!cte.empty()) parts.push_back("in " + cte.str());
  if (!macro.empty()) parts.push_back(formatted("by {}()", macro.text()));
  return join(parts, ", ");
}

std::vector<Step> steps_of(const Node& node, std::uint32_t column) {
  std::vector<Step> steps;
  for (const Feed& feed : node.relation->feeds) {
    const StepId last = last_step(feed, node.columns[column].name, column);
    if (!last) continue;
    std::vector<Step> own;
    StepLister(feed, own).list(last);
    if (feed.is_variant) {
      std::set<std::pair<Span, Fingerprint>> known;
      for (const Step& step : steps) known.emplace(step.location.span, step.wording);
      std::erase_if(own,
                    [&](const Step& step) { return known.contains({step.location.span, step.wording}); });
      for (Step& step : own) step.remark.append(step.remark.empty() ? "" : ", ").append("in other runs");
    }
    std::ranges::move(own, std::back_inserter(steps));
  }
  return steps;
}

std::string written_expression(std::span<const Step> steps) {
  const auto computing = std::ranges::find(steps, false, &Step::is_copy);
  if (computing == steps.end() || !computing->location.file) return {};
  const auto is_other_arm = [&](const Step& step) {
    return step.depth <= computing->depth && step.remark.starts_with("arm") &&
           step.wording != computing->wording;
  };
  if (std::ranges::any_of(steps, is_other_arm)) return {};

  const std::string_view text = trim(with_template_braces(computing->location));
  if (text.size() <= kLongestExpressionBytes) return std::string(text);
  std::size_t end = kLongestExpressionBytes;
  while (is_utf8_continuation(text[end])) --end;
  return std::string(text.substr(0, end)) + "...";
}

Location place_of(const Node& node, std::uint32_t column, std::span<const Step> steps) {
  if (!steps.empty() && steps.front().location.file) return steps.front().location;
  const Location* const name = node.columns[column].place;
  return name == nullptr ? Location() : *name;
}

std::vector<Clause> clauses_of(const Node& node) {
  std::vector<Clause> clauses;
  std::set<std::pair<Span, Fingerprint>> known;
  for (const Feed& feed : node.relation->feeds) {
    if (!feed.statement->derivation) continue;
    for (const Derivation::Clause& written : feed.statement->derivation->clauses) {
      Clause clause{quote(feed, written.span, written.cte), written.kind, feed.is_variant};
      const bool is_new = known.emplace(clause.location.span, clause.wording).second;
      if (is_new || !feed.is_variant) clauses.push_back(std::move(clause));
    }
  }
  return clauses;
}

std::string_view clause_name(Derivation::Clause::Kind kind) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"table", "join", "filter", "grouping", "distinct", "set operator",
                                       "sort key", "limit", "row modifier"});
  return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace headwater::lineage
