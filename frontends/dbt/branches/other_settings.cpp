// Checks the arms that this target or these variables do not take, by rendering under settings that do.

#include <algorithm>
#include <unordered_set>

#include "base/words.h"
#include "frontends/dbt/branches/review.h"
#include "frontends/dbt/render/library.h"
#include "frontends/dbt/render/reads.h"

namespace headwater::dbt {
namespace {

using lint::Finding;

/// The templates of the node's ancestors, and the macros that they may call.
std::vector<Location> upstream_texts(const Review& review) {
  engine::Reader& reader = review.view.reader();
  reader.read(key_of(ReadKind::kEdges));
  reader.read(key_of(ReadKind::kMacroNames));
  std::vector<Location> texts;
  std::vector<NodeIndex> pending(review.entry.depends_on.begin(), review.entry.depends_on.end());
  std::unordered_set<NodeIndex> seen;
  while (!pending.empty()) {
    const NodeIndex index = pending.back();
    pending.pop_back();
    if (!seen.insert(index).second) continue;
    const ManifestNode& ancestor = review.manifest.nodes()[index];
    pending.insert(pending.end(), ancestor.depends_on.begin(), ancestor.depends_on.end());
    if (ancestor.discovery->sql.file) texts.push_back(ancestor.discovery->sql);
  }
  if (texts.empty()) return texts;
  for (const Package& package : review.manifest.library().project().packages) {
    for (const SourceFilePtr& file : package.macro_files)
      texts.push_back({file, span_at(0, file->text().size())});
  }
  for (const Location& text : texts) reader.read_place(text);
  return texts;
}

/// The parents keep the columns that they have in this run. So a finding about those is void if the same
/// settings may change them: if a text upstream names such a setting, and the column too.
bool may_be_mended_upstream(const Review& review, const UntakenArm& arm, const Diagnostic& finding) {
  if (finding.rule == rules::kSyntaxError || finding.rule == rules::kTemplateError || !finding.is_error())
    return false;
  const std::vector<std::string_view> quoted = split(finding.message, '`');
  const std::string_view column = finding.rule == rules::kUnknownColumn && quoted.size() > 1 ? quoted[1] : "";
  return std::ranges::any_of(upstream_texts(review), [&](const Location& place) {
    const std::string_view text = place.text();
    const auto is_named = [&](const Setting& setting) {
      return text.contains(setting.owner.text()) && !find_word(text, setting.key).empty();
    };
    return place.file->path() != arm.condition.file->path() && std::ranges::any_of(arm.settings, is_named) &&
           (column.empty() || !find_word(text, column).empty());
  });
}

bool is_about_bool(const engine::Variant& variant) {
  return std::ranges::any_of(variant.diagnostics,
                             [](const Diagnostic& each) { return each.message.contains("bool"); });
}

std::vector<Finding> findings_under(const Review& review, const UntakenArm& arm) {
  engine::Variant other = review.detour(nullptr, arm.settings);
  // A made-up value may lack what the template expects of a real one. So may `true`, for a variable that is
  // `false` until it is set to a list or a mapping.
  const bool is_made_up = std::ranges::any_of(arm.settings, [&](const Setting& setting) {
    return setting.value.unknown_within() || (setting.value.is_bool() && is_about_bool(other));
  });
  std::vector<Finding> findings = other.stop && is_made_up ? std::vector<Finding>() : template_faults(other);
  if (other.stop || other.rendering->text == review.rendered().text) return findings;
  other.diagnostics.clear();
  std::ranges::move(review.bind(other).findings, std::back_inserter(findings));
  return findings;
}

}  // namespace

void check_untaken_arms(const Review& review) {
  std::vector<Finding>& known = review.bound.findings;
  const auto is_syntax_error = [](const Finding& finding) {
    return finding.diagnostic.rule == rules::kSyntaxError;
  };
  if (review.variant.stop || std::ranges::any_of(known, is_syntax_error)) return;
  for (const UntakenArm& arm : review.rendered().untaken_arms) {
    for (Finding& finding : findings_under(review, arm)) {
      Diagnostic& diagnostic = finding.diagnostic;
      const bool is_wanted = is_fault(diagnostic) || lies_in(diagnostic, arm.condition.file, arm.text);
      if (!is_wanted || engine::has_like(known, diagnostic) ||
          may_be_mended_upstream(review, arm, diagnostic))
        continue;
      if (diagnostic.is_error()) diagnostic.rule.severity = Severity::kWarning;
      name_branch(finding, arm.condition, "when ", arm.holds ? " is true" : " is false");
      known.push_back(std::move(finding));
    }
  }
}

}  // namespace headwater::dbt
