#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/analysis.h"
#include "cli/code_host_formats.h"
#include "cli/command.h"
#include "cli/diagnostic_text.h"
#include "cli/reported_findings.h"

namespace headwater::cli {
namespace {

struct Summary {
  lineage::Coverage coverage;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t elsewhere = 0;  ///< The findings left out because they lie outside the named paths.
};

Summary summarize(const Analysis& analysis, std::span<const Diagnostic> findings) {
  Summary summary{.coverage = analysis.coverage(),
                  .elsewhere = analysis.snapshot->diagnostics.size() - findings.size()};
  for (const Diagnostic& finding : findings) {
    if (finding.is_error()) ++summary.errors;
    if (finding.rule.severity == Severity::kWarning) ++summary.warnings;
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
    });
  });
}

class Check final : public Command {
 public:
  Usage usage() override {
    return {"check",
            "Find what dbt or the warehouse would refuse",
            flags_.after(
                {{"PATH", "PATH", "The project's folder, or the files and folders to report on", &paths_},
                 format_parameter(format_, {"text", "json", "sarif", "github", "gitlab"})}),
            {{"", "Check the project that you stand in"},
             {"--select orders+", "Check a model and all that is built from it"},
             {"models/orders.sql", "Report on a file, and on what it breaks downstream"},
             {"sql/ --dialect postgres", "Check a folder of plain SQL"},
             {"--format github", "Annotate a pull request from GitHub Actions"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    return flags_.analyze(paths_, console).transform([&](const Analysis& analysis) {
      const std::vector<Diagnostic> findings = reported_findings(analysis);
      const Summary summary = summarize(analysis, findings);
      write(console.out, analysis.root, findings, summary);
      return summary.errors > 0 ? ExitStatus::kFoundProblems : ExitStatus::kSuccess;
    });
  }

 private:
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
  ProjectFlags flags_;
};

}  // namespace

CommandPtr check_command() { return std::make_unique<Check>(); }

}  // namespace headwater::cli
