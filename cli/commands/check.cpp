#include <algorithm>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/read_boundary.h"
#include "base/text.h"
#include "cli/analysis.h"
#include "cli/base_version.h"
#include "cli/baselines.h"
#include "cli/check_report.h"
#include "cli/checked_projects.h"
#include "cli/code_host_formats.h"
#include "cli/command.h"
#include "cli/diagnostic_text.h"
#include "cli/fixes.h"
#include "cli/git_files.h"
#include "cli/snippet.h"
#include "cli/verdict.h"

namespace headwater::cli {
namespace {

namespace fs = std::filesystem;

/// git names a link, and not what it leads to, so none is followed here.
std::vector<Place> places_in(const fs::path& repository, const std::vector<std::string>& paths) {
  std::vector<Place> places;
  places.reserve(paths.size());
  for (const std::string& path : paths) places.push_back({repository / path, path});
  return places;
}

bool is_whole(const Analysis& analysis) { return analysis.root.parts.empty() && !analysis.is_narrowed(); }

class Check final : public Command {
 public:
  Usage usage() override {
    return {
        "check",
        "Find what dbt or the warehouse would refuse",
        flags_.after(
            {{"PATH", "PATH",
              "A folder of projects, the files and folders to report on, or - for standard input", &paths_},
             {"--project", "PATH", "With -, the project of which that SQL is taken to be a model", &project_},
             format_parameter(format_, {"text", "json", "sarif", "github", "gitlab"}),
             {"--fail-on",
              "LEVEL",
              "The mildest finding that gives exit status 1",
              &fail_on_,
              {"error", "warning", "info"}},
             {"--changed-since", "REF", "Report on the files that differ from this git ref", &changed_since_},
             {"--pre-commit", "", "Add what the commit deletes, and pass over files that no project reads",
              &is_hook_},
             {"--fix", "", "Rewrite the files where a finding has one safe answer", &fixes_},
             {"--base", "REF|DIR", "Leave out the findings that this git ref or folder has too", &base_},
             {"--baseline", "FILE", "Leave out the findings that this file lists", &baseline_},
             {"--write-baseline", "FILE", "List all findings in this file, and succeed", &new_baseline_}}),
        {{"", "Check the project that you stand in"},
         {"--select orders+", "Check a model and all that is built from it"},
         {"models/orders.sql", "Report on a file, and on what it breaks downstream"},
         {"--changed-since origin/main", "Report on what a branch changes, and on what that breaks"},
         {"--base origin/main", "Report only the findings that are new"},
         {"../sql/ --dialect postgres", "Check a folder of plain SQL"},
         {"--format github", "Annotate a pull request from GitHub Actions"},
         {"--write-baseline baseline.json", "Accept today's findings"},
         {"--baseline baseline.json --fail-on warning", "Fail on any new finding"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    if (std::ranges::contains(paths_, "-")) return check_input(console);
    if (!project_.empty())
      return failure("`--project` goes with `-`", "to check a project, name its folder without the option");
    flags_.options.is_verdict_only = !fixes_;
    return check_files(console);
  }

 private:
  Result<ExitStatus> check_files(Console& console) const {
    if (!new_baseline_.empty() && (!baseline_.empty() || !base_.empty()))
      return failure(formatted("`{}` and `--write-baseline` exclude each other",
                               base_.empty() ? "--baseline" : "--base"));
    Result<Baselines> baseline = baseline_.empty() ? Baselines() : Baselines::read(baseline_);
    if (!baseline) return std::unexpected(baseline.error());
    const std::vector<Place> named = places_of(paths_);
    Result<CheckedProjects> projects = is_from_git()
                                           ? check_changes(named, console)
                                           : check_projects(flags_, named, PlaceOrigin::kUser, {}, console);
    if (!projects) return std::unexpected(projects.error());
    if (projects->analyses.empty()) return end_without_project(*projects, named, console);
    if (baseline_.empty() && new_baseline_.empty()) baseline = Baselines::of_settings(*projects);
    if (!baseline) return std::unexpected(baseline.error());
    if (const Result<void> read = read_base(*projects, console); !read) return std::unexpected(read.error());
    if (fixes_) {
      if (const Result<void> fixed = fix(*projects, console); !fixed) return std::unexpected(fixed.error());
    }

    const Verdict verdict =
        reach_verdict(*projects, *baseline, new_baseline_.empty() ? Callers::kCounted : Callers::kEach);
    // A path that is gone may be a deleted file, which explains an error. If there is none, it is a slip.
    const auto gone = std::ranges::find(named, false, &Place::exists);
    if (gone != named.end() && !is_hook_ && verdict.errors == 0) return std::unexpected(no_such_place(*gone));
    if (!new_baseline_.empty()) return accept_all(*projects, verdict, console);
    write(console, *projects, verdict);
    if (!projects->failures.empty()) return fail_with(projects->failures, console);
    if (baseline->size() > 0 && std::ranges::all_of(projects->analyses, is_whole)) {
      console.warn(
          formatted("the baseline lists {} that the project no longer has; `--write-baseline` drops them",
                    counted(baseline->size(), "finding")));
    }
    return status_of(verdict);
  }

  Result<ExitStatus> check_input(Console& console) const {
    const project::SelectionRequest& selection = flags_.options.selection;
    const bool is_selecting =
        !selection.select.empty() || !selection.exclude.empty() || !selection.selector.empty();
    if (paths_.size() > 1 || is_selecting || is_from_git() || fixes_ ||
        !(base_ + baseline_ + new_baseline_).empty())
      return failure(
          "`-` checks standard input alone, and takes no other path, selector, base, baseline or `--fix`",
          "name the project with `--project`");
    // One byte too many is enough for the text to be refused.
    std::string text;
    for (std::istreambuf_iterator<char> next(std::cin), end; next != end && text.size() <= kMaxFileBytes;
         ++next)
      text += *next;
    const Result<Analysis> snippet =
        flags_.analyze(project_.empty() ? "." : project_, console).and_then([&](const Analysis& project) {
          return analyze_snippet(project, std::move(text), "<stdin>");
        });
    if (!snippet) return std::unexpected(snippet.error());
    const CheckedProjects projects{snippet->root, {*snippet}};
    Baselines none;
    const Verdict verdict = reach_verdict(projects, none, Callers::kCounted);
    write(console, projects, verdict);
    return status_of(verdict);
  }

  ExitStatus status_of(const Verdict& verdict) const {
    const std::size_t failing = fail_on_ == "info"
                                    ? verdict.findings.size()
                                    : verdict.errors + (fail_on_ == "warning" ? verdict.warnings : 0);
    return failing > 0 ? ExitStatus::kFoundProblems : ExitStatus::kSuccess;
  }

  bool is_from_git() const { return is_hook_ || !changed_since_.empty(); }

  Result<CheckedProjects> check_changes(const std::vector<Place>& named, Console& console) const {
    if (!is_hook_ && (named.size() > 1 || !named.front().is_folder))
      return failure("`--changed-since` finds the files itself, and takes only a folder");
    const fs::path within = is_hook_ ? fs::current_path() : named.front().path;
    const std::optional<fs::path> repository = repository_of(within);
    if (!repository) return failure("this is not in a git repository, so there is no telling what changed");
    const Result<std::vector<std::string>> changed =
        is_hook_ ? files_deleted_by_commit(*repository) : files_changed_since(*repository, changed_since_);
    if (!changed) return std::unexpected(changed.error());

    std::vector<Place> places = places_in(*repository, *changed);
    if (is_hook_ && !paths_.empty()) places.insert(places.end(), named.begin(), named.end());
    if (places.empty()) return CheckedProjects();
    return check_projects(flags_, places, PlaceOrigin::kGit, is_hook_ ? fs::path() : within, console);
  }

  Result<void> read_base(CheckedProjects& projects, Console& console) const {
    if (base_.empty()) return {};
    for (const Analysis& analysis : projects.analyses) {
      Result<std::vector<Diagnostic>> findings = findings_in_base(
          flags_, analysis, way_from(projects.base.folder, analysis.root.folder), base_, console);
      if (!findings) return std::unexpected(findings.error());
      projects.in_base.push_back(std::move(*findings));
    }
    return {};
  }

  static Result<ExitStatus> fail_with(std::span<const Diagnostic> failures, Console& console) {
    console.out.flush();
    for (const Diagnostic& each : failures.first(failures.size() - 1))
      console.err << diagnostic_text(each, "", console.err.painter());
    return std::unexpected(failures.back());
  }

  Result<ExitStatus> end_without_project(const CheckedProjects& projects, const std::vector<Place>& named,
                                         Console& console) const {
    const auto gone = std::ranges::find(named, false, &Place::exists);
    if (gone != named.end() && !is_hook_) return std::unexpected(no_such_place(*gone));
    if (!projects.failures.empty()) return fail_with(projects.failures, console);
    if (!is_from_git()) {
      write_omissions(console.err, projects);
      return failure("there is nothing to check: no project reads what was named");
    }
    (format_ == "text" ? console.out : console.err) << "No file that a project reads has changed.\n";
    if (format_ != "text") write(console, projects, {});
    return ExitStatus::kSuccess;
  }

  static Result<void> fix(CheckedProjects& projects, Console& console) {
    std::size_t total = 0;
    for (Analysis& analysis : projects.analyses) {
      const Result<std::size_t> count = apply_fixes(analysis);
      if (!count) return std::unexpected(count.error());
      total += *count;
    }
    if (total > 0) console.err << formatted("Fixed {}.\n", counted(total, "finding"));
    return {};
  }

  Result<ExitStatus> accept_all(const CheckedProjects& projects, const Verdict& verdict,
                                Console& console) const {
    if (!projects.failures.empty()) return fail_with(projects.failures, console);
    if (!std::ranges::all_of(projects.analyses, is_whole))
      return failure("a baseline is of the whole project",
                     "leave out the files and selectors when you write it");
    return write_baseline(new_baseline_, verdict.findings).transform([&] {
      console.err << formatted("Wrote {} to {}.\n", counted(verdict.findings.size(), "finding"),
                               printable(new_baseline_));
      return ExitStatus::kSuccess;
    });
  }

  void write(Console& console, const CheckedProjects& projects, const Verdict& verdict) const {
    Channel& out = console.out;
    if (format_ == "text") {
      for (const Diagnostic& finding : verdict.findings)
        out << diagnostic_text(finding, projects.base.shown, out.painter()) << '\n';
      return write_summary(out, flags_, projects, verdict);
    }
    if (format_ == "json") return write_check_json(out, flags_, projects, verdict);
    const std::string root = projects.base.in_repository();
    if (format_ == "sarif") write_sarif(out, verdict.findings, root);
    if (format_ == "github") write_github_annotations(out, verdict.findings, root);
    if (format_ == "gitlab") write_gitlab_report(out, verdict.findings, root);
    // These formats have no place for what the verdict is worth.
    if (!projects.analyses.empty()) write_summary(console.err, flags_, projects, verdict);
  }

  std::vector<std::string> paths_;
  std::string project_;
  std::string format_;
  std::string fail_on_ = "error";
  std::string changed_since_;
  bool is_hook_ = false;
  bool fixes_ = false;
  std::string base_;
  std::string baseline_;
  std::string new_baseline_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr check_command() { return std::make_unique<Check>(); }

}  // namespace headwater::cli
