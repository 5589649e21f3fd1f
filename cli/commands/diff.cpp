#include <algorithm>
#include <string>

#include "cli/analysis.h"
#include "cli/base_version.h"
#include "cli/command.h"
#include "cli/review/review.h"

namespace headwater::cli {
namespace {

using lineage::Change;

class Diff final : public Command {
 public:
  Usage usage() override {
    return {"diff",
            "Say whether a change is safe, what it does, and what that reaches",
            flags_.after({path_parameter(path_),
                          {.name = "--base",
                           .value_name = "REF|DIR",
                           .help = "The git ref or the folder to compare with; A...B is their merge base",
                           .target = &base_,
                           .required = true},
                          {"--fail-on",
                           "LEVEL",
                           "The mildest thing that gives exit status 1",
                           &fail_on_,
                           {"breaking", "warning", "unknown", "change", "never"}},
                          format_parameter(format_, {"text", "json", "markdown"})}),
            {{"--base main", "Compare the work tree with a branch"},
             {"--base origin/main...HEAD --format markdown", "Write a pull-request comment"},
             {"--base main --fail-on change", "Make sure that a refactoring changes no meaning"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    flags_.options.generic_tests = flags_.options.derivations = flags_.options.setups = true;
    const Result<TwoAnalyses> analyses = analyze_with_base(flags_, path_, base_, console);
    if (!analyses) return std::unexpected(analyses.error());

    const Review review = review_changes(*analyses);
    if (format_ == "json") {
      write_review_as_json(console.out, review);
    } else if (format_ == "markdown") {
      write_review_as_markdown(console.out, review);
    } else {
      write_review_as_text(console.out, console.out.painter(), review);
    }
    count_problems(analyses->head, console);
    return fails(review) ? ExitStatus::kFoundProblems : ExitStatus::kSuccess;
  }

 private:
  /// Each level holds those before it.
  bool fails(const Review& review) const {
    const std::vector<Change>& changes = review.diff.changes();
    if (fail_on_ == "never") return false;
    if (std::ranges::any_of(changes, &Change::is_breaking)) return true;
    if (fail_on_ == "breaking") return false;
    if (std::ranges::contains(review.findings, Severity::kWarning,
                              [](const Diagnostic& each) { return each.rule.severity; }))
      return true;
    if (fail_on_ == "warning") return false;
    return fail_on_ == "change"
               ? !changes.empty()
               : !review.refreshes.empty() ||
                     std::ranges::contains(changes, lineage::ChangeKind::kUnknown, &Change::kind);
  }

  std::string path_;
  std::string base_;
  std::string fail_on_ = "breaking";
  std::string format_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr diff_command() { return std::make_unique<Diff>(); }

}  // namespace headwater::cli
