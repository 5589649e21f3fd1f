#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/analysis.h"
#include "cli/baseline.h"
#include "cli/code_host_formats.h"
#include "cli/command.h"
#include "cli/diagnostic_text.h"
#include "cli/fixes.h"
#include "cli/reported_findings.h"

namespace headwater::cli {
namespace {

struct Summary {
  lineage::Coverage coverage;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t elsewhere = 0;  ///< The findings left out because they lie outside the named paths.
  std::size_t baselined = 0;
  std::size_t fixable = 0;
};

/// `reported` counts the findings before the baseline took any out.
Summary summarize(const Analysis& analysis, std::span<const Diagnostic> findings, std::size_t reported) {
  Summary summary{.coverage = analysis.coverage(),
                  .elsewhere = analysis.snapshot->diagnostics.size() - reported,
                  .baselined = reported - findings.size()};
  std::set<std::tuple<std::string_view, Span, std::string_view>> fixable;
  for (const engine::Fix& fix : analysis.snapshot->fixes)
    fixable.emplace(fix.finding.file->path(), fix.finding.span, fix.rule.name);
  for (const Diagnostic& finding : findings) {
    if (finding.is_error()) ++summary.errors;
    if (finding.rule.severity == Severity::kWarning) ++summary.warnings;
    summary.fixable +=
        fixable.count({finding.location.file->path(), finding.location.span, finding.rule.name});
  }
  return summary;
}

void write_summary(Channel& out, const Summary& summary) {
  const Painter& paint = out.painter();
  const lineage::Coverage& coverage = summary.coverage;
  out << (summary.errors == 0 ? paint(Style::kSuccess, "No errors")
                              : paint(Style::kError, counted(summary.errors, "error")));
  if (summary.warnings > 0) out << " and " << paint(Style::kWarning, counted(summary.warnings, "warning"));
  out << " in " << counted(coverage.models, "model");
  if (coverage.columns > 0) {
    out << formatted(" ({} complete, {} of columns typed)", coverage.complete,
                     percentage(coverage.typed_columns, coverage.columns));
  }
  out << ".\n";
  if (summary.elsewhere > 0) {
    out << paint(Style::kDim,
                 formatted("Left out: {} in other files.", counted(summary.elsewhere, "finding")))
        << '\n';
  }
  if (summary.baselined > 0) {
    out << paint(Style::kDim,
                 formatted("Left out: {} in the baseline.", counted(summary.baselined, "finding")))
        << '\n';
  }
  if (summary.fixable > 0) {
    out << paint(Style::kDim, formatted("`--fix` would mend {}.", counted(summary.fixable, "finding")))
        << '\n';
  }
  if (coverage.partial > 0) {
    out << paint(Style::kDim, formatted("{} could be checked only in part: `headwater coverage` says why.",
                                        counted(coverage.partial, "model")))
        << '\n';
  }
}

void write_place(JsonWriter& json, const Location& location) {
  json.key("file").string(location.file->path());
  json.key("line").number(location.start().line);
  json.key("column").number(location.start().column);
  json.key("end_line").number(location.end().line);
  json.key("end_column").number(location.end().column);
}

void write_finding(JsonWriter& json, const Diagnostic& finding) {
  json.key("rule").string(finding.rule.name);
  json.key("severity").string(severity_name(finding.rule.severity));
  json.key("message").string(finding.message);
  json.key("help").string_or_null(finding.help);
  write_place(json, finding.location);
  json.key("related").objects_of(finding.related, [&](const Diagnostic::Related& related) {
    json.key("message").string(related.message);
    write_place(json, related.location.file ? related.location : finding.location);
  });
}

void write_json(std::ostream& out, std::span<const Diagnostic> findings, const Summary& summary) {
  JsonWriter json(out, 3);
  json.object([&] {
    json.key("version").number(1);
    json.key("diagnostics").objects_of(findings, [&](const Diagnostic& finding) {
      write_finding(json, finding);
    });
    json.key("summary").object([&] {
      json.key("models").number(summary.coverage.models);
      json.key("complete").number(summary.coverage.complete);
      json.key("partial").number(summary.coverage.partial);
      json.key("failed").number(summary.coverage.failed);
      json.key("errors").number(summary.errors);
      json.key("warnings").number(summary.warnings);
      if (summary.baselined > 0) json.key("baselined").number(summary.baselined);
    });
  });
}

class Check final : public Command {
 public:
  Usage usage() override {
    return {
        "check",
        "Find what dbt or the warehouse would refuse",
        flags_.after(
            {{"PATH", "PATH", "The project's folder, or the files and folders to report on", &paths_},
             format_parameter(format_, {"text", "json", "sarif", "github", "gitlab"}),
             {"--fail-on",
              "LEVEL",
              "The mildest finding that gives exit status 1",
              &fail_on_,
              {"error", "warning", "info"}},
             {"--fix", "", "Rewrite the files where a finding has one safe answer", &fixes_},
             {"--baseline", "FILE", "Leave out the findings that this file lists", &baseline_},
             {"--write-baseline", "FILE", "List all findings in this file, and succeed", &new_baseline_}}),
        {{"", "Check the project that you stand in"},
         {"--select orders+", "Check a model and all that is built from it"},
         {"models/orders.sql", "Report on a file, and on what it breaks downstream"},
         {"sql/ --dialect postgres", "Check a folder of plain SQL"},
         {"--format github", "Annotate a pull request from GitHub Actions"},
         {"--write-baseline baseline.json", "Accept today's findings"},
         {"--baseline baseline.json --fail-on warning", "Fail on any new finding"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    if (!baseline_.empty() && !new_baseline_.empty())
      return failure("`--baseline` and `--write-baseline` exclude each other");
    const Result<Baseline> baseline = baseline_.empty() ? Baseline() : Baseline::read(baseline_);
    if (!baseline) return std::unexpected(baseline.error());
    const Result<Analysis> analysis = fixes_ ? analyze_and_fix(console) : flags_.analyze(paths_, console);
    if (!analysis) return std::unexpected(analysis.error());
    if (!new_baseline_.empty()) return write_baseline(*analysis, console);

    std::vector<Diagnostic> findings = reported_findings(*analysis);
    const std::size_t reported = findings.size();
    if (!baseline_.empty()) baseline->remove_from(findings);
    const Summary summary = summarize(*analysis, findings, reported);
    write(console.out, analysis->root, findings, summary);
    if (is_whole(*analysis) && summary.baselined < baseline->size()) {
      console.warn(
          formatted("the baseline lists {} that the project no longer has; `--write-baseline` drops them",
                    counted(baseline->size() - summary.baselined, "finding")));
    }
    const std::size_t failing = fail_on_ == "info"
                                    ? findings.size()
                                    : summary.errors + (fail_on_ == "warning" ? summary.warnings : 0);
    return failing > 0 ? ExitStatus::kFoundProblems : ExitStatus::kSuccess;
  }

 private:
  static bool is_whole(const Analysis& analysis) {
    return analysis.root.parts.empty() && !analysis.is_narrowed();
  }

  /// Gives the project as it is after the fixes. One fix can overlap another, or uncover one, so it takes
  /// rounds.
  Result<Analysis> analyze_and_fix(Console& console) const {
    constexpr int kMostRounds = 10;
    const Result<ProjectRoot> root = find_project_root(paths_);
    if (!root) return std::unexpected(root.error());
    engine::Engine& engine = until_exit(
        std::make_unique<engine::Engine>(disk_files(root->folder.string()), flags_.engine_options()));
    Result<Analysis> analysis = flags_.analyze(engine, *root, console);
    std::size_t total = 0;
    for (int round = 0; analysis && round < kMostRounds; ++round) {
      const Result<std::size_t> count = apply_fixes(*analysis, engine);
      if (!count) return std::unexpected(count.error());
      if (*count == 0) break;
      total += *count;
      analysis = flags_.analyze(engine, *root, console);
    }
    if (analysis) analysis->warn_of_selection(console);
    if (total > 0) console.err << formatted("Fixed {}.\n", counted(total, "finding"));
    return analysis;
  }

  Result<ExitStatus> write_baseline(const Analysis& analysis, Console& console) const {
    if (!is_whole(analysis))
      return failure("a baseline is of the whole project",
                     "leave out the files and selectors when you write it");
    const std::vector<Diagnostic>& findings = analysis.snapshot->diagnostics;
    return Baseline::write(new_baseline_, findings).transform([&] {
      console.err << formatted("Wrote {} to {}.\n", counted(findings.size(), "finding"),
                               printable(new_baseline_));
      return ExitStatus::kSuccess;
    });
  }

  void write(Channel& out, const ProjectRoot& root, std::span<const Diagnostic> findings,
             const Summary& summary) const {
    if (format_ == "json") {
      write_json(out, findings, summary);
    } else if (format_ == "sarif") {
      write_sarif(out, findings, root.in_repository());
    } else if (format_ == "github") {
      write_github_annotations(out, findings, root.in_repository());
    } else if (format_ == "gitlab") {
      write_gitlab_report(out, findings, root.in_repository());
    } else {
      for (const Diagnostic& finding : findings)
        out << diagnostic_text(finding, root.shown, out.painter()) << '\n';
      write_summary(out, summary);
    }
  }

  std::vector<std::string> paths_;
  std::string format_;
  std::string fail_on_ = "error";
  bool fixes_ = false;
  std::string baseline_;
  std::string new_baseline_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr check_command() { return std::make_unique<Check>(); }

}  // namespace headwater::cli
