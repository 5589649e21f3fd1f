#include "cli/check_report.h"

#include <algorithm>
#include <ranges>
#include <string>

#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/environment.h"
#include "cli/finding_json.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

using Choice = project::Target::Choice;

/// The flag or the file that gave the dialect. The file is named from the project.
std::string dialect_origin(const ProjectFlags& flags, const project::Project& project) {
  if (!project.dialect_file.empty()) return project.dialect_file;
  if (!flags.options.load.dialect.empty()) return "--dialect";
  return project.settings.dialect.empty() ? project.target.profile_path : project.settings.file;
}

/// The same for the target. Empty for the stand-in of a project without a profile.
std::string target_origin(const project::Project& project) {
  const project::Target& target = project.target;
  if (target.choice == Choice::kSetting) return project.settings.file;
  if (target.choice == Choice::kFlag) return "--target";
  if (target.choice != Choice::kEnvironment) return target.profile_path;
  return environment_variable("DBT_ENGINE_TARGET").empty() ? "DBT_TARGET" : "DBT_ENGINE_TARGET";
}

std::string shown_origin(const ProjectRoot& root, const std::string& origin) {
  if (!origin.contains('.')) return origin;
  const std::string_view home = environment_variable("HOME");
  if (!home.empty() && is_below(origin, home)) return "~" + origin.substr(home.size());
  return join_paths(root.shown, origin);
}

std::string describe_target(const Analysis& analysis) {
  const project::Target& target = analysis.snapshot->project->target;
  const std::string origin = shown_origin(analysis.root, target_origin(*analysis.snapshot->project));
  std::string why = "from " + origin;
  if (target.choice == Choice::kNone) why = "a stand-in, since no profile has one";
  if (target.choice == Choice::kProfileDefault) why = "the default in " + origin;
  if (target.choice == Choice::kSuitsDialect) why = "the one of that dialect in " + origin;
  return formatted("target {} ({})", target.name, why);
}

/// "Dialect duckdb (from profiles.yml), target dev (the default in profiles.yml)."
std::string describe_setup(const ProjectFlags& flags, const Analysis& analysis) {
  const project::Project& project = *analysis.snapshot->project;
  const std::string origin = dialect_origin(flags, project);
  std::string text =
      formatted("Dialect {} (from {})", analysis.snapshot->dialect, shown_origin(analysis.root, origin));
  if (!project.target.name.empty()) text += ", " + describe_target(analysis);
  if (!project.settings.file.empty() && origin != project.settings.file)
    text += ", settings from " + shown_origin(analysis.root, project.settings.file);
  text += ".";
  // A team may develop on DuckDB and write its SQL for another engine.
  if (origin == project.target.profile_path && project.target.choice == Choice::kProfileDefault) {
    std::vector<std::string> others;
    others.reserve(project.target.other_adapters.size());
    for (const auto& [name, adapter] : project.target.other_adapters)
      others.push_back(formatted("`--target {}` is {}", name, adapter));
    if (!others.empty()) text += formatted(" The profile has other dialects: {}.", join(others, ", "));
  }
  return text;
}

void write_note(Channel& out, const std::string& text) {
  out << out.painter()(Style::kDim, printable(text)) << '\n';
}

void write_headline(Channel& out, const CheckedProjects& projects, const Verdict& verdict) {
  const Painter& paint = out.painter();
  const lineage::Coverage& coverage = verdict.coverage;
  if (verdict.errors == 0 && verdict.has_selected_nothing) {
    out << paint(Style::kWarning, "Nothing was checked") << ": no model is selected.\n";
    return;
  }
  out << (verdict.errors == 0 ? paint(Style::kSuccess, "No errors")
                              : paint(Style::kError, counted(verdict.errors, "error")));
  if (verdict.warnings > 0) out << " and " << paint(Style::kWarning, counted(verdict.warnings, "warning"));
  out << " in " << counted(coverage.models, "model");
  if (projects.analyses.size() > 1) out << " of " << counted(projects.analyses.size(), "project");
  if (coverage.columns + coverage.reads > 0) {
    out << formatted(" ({} complete", coverage.complete);
    if (coverage.reads > 0)
      out << formatted(", {} of column reads verified", percentage(coverage.verified_reads, coverage.reads));
    if (coverage.columns > 0)
      out << formatted(", {} of columns typed", percentage(coverage.typed_columns, coverage.columns));
    out << ")";
  }
  if (!projects.failures.empty())
    out << ", but " << paint(Style::kError, counted(projects.failures.size(), "project"))
        << " could not be checked";
  out << ".\n";
}

std::string_view dialect_of(const Analysis& analysis) { return analysis.snapshot->dialect; }

std::string_view target_of(const Analysis& analysis) { return analysis.snapshot->project->target.name; }

/// Empty where the projects differ in it.
std::string_view common(const CheckedProjects& projects, std::string_view (*value_of)(const Analysis&)) {
  const std::string_view first = projects.analyses.empty() ? "" : value_of(projects.analyses.front());
  return std::ranges::all_of(projects.analyses, [&](const Analysis& each) { return value_of(each) == first; })
             ? first
             : "";
}

void write_counts(JsonWriter& json, const CheckedProjects& projects, const Verdict& verdict) {
  json.key("models").number(verdict.coverage.models);
  json.key("complete").number(verdict.coverage.complete);
  json.key("partial").number(verdict.coverage.partial);
  json.key("failed").number(verdict.coverage.failed);
  json.key("column_reads").number(verdict.coverage.reads);
  json.key("verified_column_reads").number(verdict.coverage.verified_reads);
  json.key("errors").number(verdict.errors);
  json.key("warnings").number(verdict.warnings);
  if (verdict.baselined > 0) json.key("baselined").number(verdict.baselined);
  if (verdict.in_base > 0) json.key("in_base").number(verdict.in_base);
  if (verdict.baselined + verdict.in_base > 0) json.key("unchecked").number(verdict.unchecked);
  json.key("dialect").string_or_null(common(projects, dialect_of));
  json.key("target").string_or_null(common(projects, target_of));
}

}  // namespace

void write_summary(Channel& out, const ProjectFlags& flags, const CheckedProjects& projects,
                   const Verdict& verdict) {
  for (const Analysis& analysis : projects.analyses) {
    const bool is_named = projects.analyses.size() > 1 || analysis.root.folder != projects.base.folder;
    write_note(out, (is_named ? analysis.root.label() + ": " : "") + describe_setup(flags, analysis));
  }
  write_headline(out, projects, verdict);
  if (verdict.elsewhere > 0)
    write_note(out, formatted("Left out: {} in other files.", counted(verdict.elsewhere, "finding")));
  if (verdict.unselected_errors > 0)
    write_note(
        out, formatted("Left out: {} in what is not selected.", counted(verdict.unselected_errors, "error")));
  if (verdict.baselined > 0)
    write_note(out, formatted("Left out: {} in the baseline.", counted(verdict.baselined, "finding")));
  if (verdict.in_base > 0)
    write_note(out, formatted("Left out: {} that the base has too.", counted(verdict.in_base, "finding")));
  if (verdict.unchecked > 0)
    write_note(out, formatted("Errors {} leave {} unchecked, in whole or in part.",
                              verdict.in_base > 0 ? "that are left out" : "in the baseline",
                              counted(verdict.unchecked, "model")));
  write_omissions(out, projects);
  if (verdict.fixable > 0)
    write_note(out, formatted("`--fix` would mend {}.", counted(verdict.fixable, "finding")));
  if (verdict.coverage.partial > 0) {
    write_note(out, formatted("{} could be checked only in part: `headwater coverage` says why.",
                              counted(verdict.coverage.partial, "model")));
  }
}

void write_omissions(Channel& out, const CheckedProjects& projects) {
  constexpr std::size_t kMostListed = 10;
  for (const auto& [path, reason] : std::views::take(projects.omissions, kMostListed)) {
    write_note(out, formatted("Not checked: {}: {}.",
                              join_paths(projects.base.shown, way_from(projects.base.folder, path)), reason));
  }
  if (projects.omissions.size() > kMostListed) {
    write_note(out, formatted("Not checked: {} more, which `--format json` lists.",
                              projects.omissions.size() - kMostListed));
  }
}

void write_check_json(std::ostream& out, const ProjectFlags& flags, const CheckedProjects& projects,
                      const Verdict& verdict) {
  JsonWriter json(out, 3);
  json.object([&] {
    json.key("version").number(1);
    json.key("diagnostics").objects_of(verdict.findings, [&](const Diagnostic& finding) {
      write_finding(json, finding);
    });
    json.key("summary").object([&] { write_counts(json, projects, verdict); });
    json.key("projects").objects_of(projects.analyses, [&](const Analysis& analysis) {
      const project::Project& project = *analysis.snapshot->project;
      const std::string way = way_from(projects.base.folder, analysis.root.folder);
      json.key("path").string(way.empty() ? "." : way);
      json.key("dialect").string(dialect_of(analysis));
      json.key("dialect_from").string(dialect_origin(flags, project));
      json.key("target").string_or_null(target_of(analysis));
      json.key("target_from").string_or_null(target_origin(project));
    });
    json.key("not_checked").objects_of(projects.omissions, [&](const Omission& omission) {
      json.key("path").string(way_from(projects.base.folder, omission.path));
      json.key("reason").string(omission.reason);
    });
  });
}

}  // namespace headwater::cli
