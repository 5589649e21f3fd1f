// A table or a function that we do not know may exist, and so is only a warning. These are the cases in which
// the name was surely meant for a CTE or for Jinja.

#include <algorithm>

#include <array>
#include "base/format.h"
#include "base/spelling.h"
#include "base/words.h"
#include "frontends/dbt/branches/review.h"
#include "frontends/dbt/render/library.h"
#include "parser/scan.h"
#include "semantic/dialect.h"

namespace headwater::dbt {
namespace {

using Lexemes = std::span<const Lexeme>;

struct Cte {
  std::string name;  ///< In lower case.
  Span span;         ///< From its name to its closing bracket.
};

/// The position of the bracket that closes the one at `open`, or else the last position.
std::size_t closing_bracket(Lexemes words, std::size_t open) {
  for (std::size_t depth = 0; open + 1 < words.size(); ++open) {
    depth += words[open].opens_bracket() ? 1 : 0;
    if (words[open].closes_bracket() && --depth == 0) break;
  }
  return open;
}

std::vector<Cte> find_ctes(Lexemes words) {
  const auto is_at = [&](std::size_t at, std::string_view word) {
    return at < words.size() && words[at].is(word);
  };
  std::vector<Cte> ctes;
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (!words[at].is_name() || !(is_at(at - 1, "with") || is_at(at - 1, "recursive") || is_at(at - 1, ",")))
      continue;
    std::size_t next = is_at(at + 1, "(") ? closing_bracket(words, at + 1) + 1 : at + 1;
    if (!is_at(next++, "as")) continue;
    while (is_at(next, "not") || is_at(next, "materialized")) ++next;
    if (is_at(next, "("))
      ctes.push_back({to_lower(words[at].text), words[at].span.to(words[closing_bracket(words, next)].span)});
  }
  return ctes;
}

bool is_near(std::string_view written, std::string_view name) {
  SpellingSuggester suggester(written);
  suggester.offer(name);
  return !suggester.best().empty();
}

bool share_a_word(std::string_view left, std::string_view right) {
  const std::vector<std::string_view> words = split(left, '_');
  return std::ranges::any_of(split(right, '_'), [&](std::string_view word) {
    return word.size() > 2 && std::ranges::contains(words, word);
  });
}

/// Finds the CTE that a bare name, which is no CTE in scope and no node, was meant to be.
class CteFinder {
 public:
  explicit CteFinder(const Review& review) : review_(review), text_(review.rendered()) {
    words_ = parser::scan(text_.text, span_at(0, text_.text.size()),
                          review.manifest.library().project().dialect->syntax());
    std::erase_if(words_, [](const Lexeme& word) { return word.kind == Lexeme::Kind::kComment; });
    ctes_ = find_ctes(words_);
    names_nodes_ = std::ranges::any_of(review.bound.statements.front().lookups, [&](const auto& lookup) {
      return text_.relation_at(lookup.name.span) != nullptr;
    });
  }

  /// The help for the error. Empty where the name may be a table of the warehouse.
  std::string explain(const semantic::ObjectName& table) const {
    const std::string name = table.parts.front().lower().str();
    if (name == "this") return "write `{{ this }}`";
    // `with orders as (select * from orders_v2)` shows that there is such a table.
    const auto wraps_it = [&](const Cte& cte) {
      return (cte.name == name || is_near(name, cte.name)) && is_read_in(name, cte.span) && is_read(cte);
    };
    if (std::ranges::any_of(ctes_, wraps_it) || may_be_made_first(name)) return {};

    const Cte* last = nullptr;
    for (const Cte& cte : ctes_) {
      if (cte.span.end <= table.span.begin) {
        if (last == nullptr || cte.span.end > last->span.end) last = &cte;
        if (is_meant(cte, name)) return formatted("did you mean `{}`?", cte.name);
      } else if (names_nodes_ && cte.name == name && cte.span.begin > table.span.begin) {
        return formatted("the CTE `{}` is only defined further on", name);
      }
    }
    const bool is_left_unread = names_nodes_ && last != nullptr && !is_read(*last);
    return is_left_unread ? formatted("did you mean `{}`? Nothing reads that CTE", last->name) : "";
  }

 private:
  /// It takes two of three signs: a like name, a CTE that nothing reads, and `ref` for the other tables.
  bool is_meant(const Cte& cte, std::string_view name) const {
    if (cte.name == name) return false;
    if (is_near(name, cte.name)) return names_nodes_ || !is_read(cte);
    return names_nodes_ && share_a_word(name, cte.name) && !is_read(cte);
  }

  bool is_read_in(std::string_view name, Span part) const {
    for (std::size_t at = 1; at < words_.size(); ++at) {
      const Lexeme& before = words_[at - 1];
      if (words_[at].is_name() && part.begin < words_[at].span.begin && words_[at].span.end <= part.end &&
          equals_ignoring_case(words_[at].text, name) &&
          (before.is("from") || before.is("join") || before.is(",") || before.is("(") ||
           before.is("table")) &&
          (at + 1 == words_.size() || !words_[at + 1].is(".")))
        return true;
    }
    return false;
  }

  /// Here, or in a branch that was not taken.
  bool is_read(const Cte& cte) const {
    return is_read_in(cte.name, {cte.span.end, static_cast<std::uint32_t>(text_.text.size())}) ||
           has_unprinted(cte.name, "from") || has_unprinted(cte.name, "join");
  }

  /// Whether the template has the name after that word, in text that it did not print.
  bool has_unprinted(std::string_view name, std::string_view before) const {
    const Location& source = review_.entry.discovery->sql;
    const std::string_view text = source.file->text();
    return std::ranges::any_of(find_word(text, source.span, name), [&](Span word) {
      return ends_with_ignoring_case(trim(text.substr(0, word.begin)), before) &&
             !text_.map.rendered_offset(word.begin);
    });
  }

  /// A hook, a header or the template itself may create a temporary table.
  bool may_be_made_first(std::string_view name) const {
    const auto names_it = [&](std::string_view key) {
      const Json* const setting = find_member(*review_.entry.discovery->config, key);
      return setting != nullptr &&
             to_lower(setting->dump(-1, ' ', false, Json::error_handler_t::replace)).contains(name);
    };
    return names_it("pre-hook") || names_it("sql_header") || has_unprinted(name, "table") ||
           has_unprinted(name, "view") || has_unprinted(name, "exists");
  }

  const Review& review_;
  const Rendered& text_;
  std::vector<Lexeme> words_;
  std::vector<Cte> ctes_;
  bool names_nodes_ = false;
};

void sharpen_table(const Review& review, Diagnostic& finding, std::optional<CteFinder>& finder) {
  const engine::BoundSql& sql = review.bound.statements.front();
  // A hole may define or read any CTE.
  if (sql.statement->gap) return;
  for (const auto& [name, answer] : sql.lookups) {
    if (!answer.report_undeclared ||
        !finding.message.contains(formatted("`{}`", name.span.in(sql.rendering->text))) ||
        sql.rendering->map.origin_of(name.span).location.span != finding.location.span)
      continue;
    if (!finder) finder.emplace(review);
    std::string help = finder->explain(name);
    if (help.empty()) return;
    finding.rule.severity = Severity::kError;
    // The binder's own suggestion has the letter case of the CTE.
    if (!equals_ignoring_case(finding.help, help)) finding.help = std::move(help);
    return;
  }
}

void sharpen_function(Diagnostic& finding) {
  const std::string_view name = finding.location.text();
  if (name != "ref" && name != "source") return;
  const std::string_view rest = finding.location.file->text().substr(finding.location.span.end);
  const std::size_t close = rest.find(')');
  if (!(rest.starts_with("('") || rest.starts_with("(\"")) || close == std::string_view::npos) return;
  finding.rule.severity = Severity::kError;
  finding.help =
      formatted("it is dbt's, and needs braces: `{{{{ {}{} }}}}`", name, rest.substr(0, close + 1));
}

bool renames_snapshot_column_to(const YamlNode& level, std::string_view name) {
  return std::ranges::any_of(level.entries(), [&](const YamlEntry& entry) {
    if (!entry.key.text().ends_with("snapshot_meta_column_names"))
      return renames_snapshot_column_to(entry.value, name);
    return std::ranges::any_of(entry.value.entries(), [&](const YamlEntry& column) {
      return equals_ignoring_case(column.value.text(), name);
    });
  });
}

/// A snapshot keeps the old columns of its query, but dbt demands that its own columns are as configured.
void sharpen_snapshot_column(const Review& review, Diagnostic& finding) {
  if (!finding.message.contains("unless a snapshot")) return;
  const std::string_view name = split(finding.message, '`').at(1);
  const YamlDocument& settings = *review.manifest.library().project().project_files.front();
  review.view.reader().read_place({settings.file});
  constexpr auto kOwn =
      std::to_array<std::string_view>({"dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to"});
  if (!std::ranges::contains(kOwn, name) && !renames_snapshot_column_to(settings.root["snapshots"], name))
    return;
  finding.rule.severity = Severity::kError;
  finding.message = formatted("no column `{}` in scope", name);
  finding.help = "see the `snapshot_meta_column_names` that apply to the snapshot";
}

}  // namespace

void sharpen_names(const Review& review) {
  std::optional<CteFinder> finder;
  for (lint::Finding& finding : review.bound.findings) {
    Diagnostic& diagnostic = finding.diagnostic;
    // In a CTE that the engine skips, such a finding is less than a warning.
    if (diagnostic.rule.severity != Severity::kWarning) continue;
    if (diagnostic.rule == rules::kUnknownTable) sharpen_table(review, diagnostic, finder);
    if (diagnostic.rule == rules::kUnknownFunction) sharpen_function(diagnostic);
    if (diagnostic.rule == rules::kUnknownColumn) sharpen_snapshot_column(review, diagnostic);
  }
}

}  // namespace headwater::dbt
