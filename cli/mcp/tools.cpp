#include "cli/mcp/tools.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/format.h"
#include "base/text.h"
#include "cli/chores.h"
#include "cli/description.h"
#include "cli/macro_findings.h"
#include "cli/mcp/search.h"
#include "cli/review/review.h"
#include "cli/snippet.h"
#include "cli/trace_tree.h"
#include "cli/unified_diff.h"
#include "ide/describe.h"
#include "lineage/explanation.h"
#include "lineage/naming.h"
#include "lint/baseline.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

using Json = nlohmann::json;

const Painter kPlain(false);

std::string text_of(const Json& arguments, const char* name) { return arguments.value(name, ""); }

Result<void> search(std::ostream& out, WarmProject& project, const Json& arguments) {
  write_search(out, project.index(), text_of(arguments, "query"));
  return {};
}

Result<void> describe(std::ostream& out, WarmProject& project, const Json& arguments) {
  return write_description(out, kPlain, project.analysis(), project.index(), text_of(arguments, "name"));
}

/// Relative to the project's root.
Result<std::string> own_path(const Analysis& analysis, const std::string& written) {
  const std::string root = analysis.root.folder.generic_string();
  const std::string path = join_paths(root, written);
  if (!is_below(path, root))
    return failure(formatted("`{}` is not in the project, which lies in `{}`", written, root));
  return way_from(root, path);
}

/// The project with `sql` in the place of the file at `path`.
Result<Analysis> with_unsaved_file(const Analysis& saved, const std::string& path, const std::string& sql) {
  return saved.what_if({{path, sql}}).and_then([&](const engine::SnapshotPtr& snapshot) -> Result<Analysis> {
    const auto holds_it = [&](const std::string& folder) { return is_below(path, folder); };
    const bool is_read = snapshot->inspector->has_file(path) ||
                         path == snapshot->project->kind->root_file() ||
                         std::ranges::any_of(snapshot->project->packages, [&](const project::Package& each) {
                           return std::ranges::any_of(each.resource_folders, holds_it);
                         });
    if (!is_read)
      return failure(formatted("the project does not read `{}`", path),
                     "give the path from the project's root");
    return Analysis{saved.root, snapshot, saved.engine};
  });
}

void write_findings(std::ostream& out, std::vector<Diagnostic> findings) {
  fold_macro_findings(findings);
  std::ranges::stable_partition(findings, &Diagnostic::is_error);
  const auto errors = static_cast<std::size_t>(std::ranges::count_if(findings, &Diagnostic::is_error));
  out << formatted("{}, {}.\n", counted(errors, "error"), counted(findings.size() - errors, "other finding"));
  for (const Diagnostic& finding : findings) {
    const Position start = finding.location.start();
    out << printable(formatted("{}:{}:{}: {}[{}]: {}{}{}", finding.location.file->path(), start.line,
                               start.column, severity_name(finding.rule.severity), finding.rule.name,
                               finding.message, finding.help.empty() ? "" : "; ", finding.help))
        << '\n';
  }
}

/// What the relation gives, and how far its check goes.
void write_outcome(std::ostream& out, const lineage::Relation& relation) {
  if (relation.status == lineage::Status::kPartial)
    out << formatted("Checked only in part: {}.\n",
                     lineage::explanation_of(relation.reason.value_or(UnknownReason::kUnsupported)));
  if (!relation.schema || relation.status == lineage::Status::kFailed) return;
  std::vector<std::string> columns;
  for (const semantic::Column& column : relation.schema->columns)
    columns.push_back(formatted("{} {}", column.name.text(), ide::describe_type(column.type)));
  if (relation.schema->open) columns.emplace_back("and maybe more");
  out << "Columns: " << printable(join(columns, ", ")) << '\n';
}

Result<void> check_snippet(std::ostream& out, const Analysis& saved, const std::string& sql) {
  return analyze_snippet(saved, sql, "sql").transform([&](const Analysis& snippet) {
    write_findings(out, snippet.snapshot->diagnostics);
    for (std::size_t index = 0; index < snippet.snapshot->relations.size(); ++index) {
      if (snippet.snapshot->selected[index]) write_outcome(out, *snippet.snapshot->relations[index]);
    }
  });
}

/// The file's own findings, and those that its unsaved text brings elsewhere.
Result<void> check_file(std::ostream& out, const Analysis& saved, const std::string& path,
                        const Json& arguments) {
  const Result<std::string> text = arguments.contains("sql")
                                       ? text_of(arguments, "sql")
                                       : saved.files->read(path).transform([](const SourceFilePtr& file) {
                                           return std::string(file->text());
                                         });
  const Result<Analysis> changed =
      text.and_then([&](const std::string& sql) { return with_unsaved_file(saved, path, sql); });
  if (!changed) return std::unexpected(changed.error());
  const auto is_own = [&](const Location& place) { return place.file && place.file->path() == path; };
  std::vector<Diagnostic> old = saved.snapshot->diagnostics;
  std::erase_if(old, [&](const Diagnostic& finding) { return is_own(finding.location); });
  std::vector<Diagnostic> findings = changed->snapshot->diagnostics;
  lint::take_old_findings(findings, old);
  write_findings(out, std::move(findings));
  for (const lineage::RelationPtr& relation : changed->snapshot->relations) {
    if (is_own(relation->location) && lineage::is_model(relation->kind)) write_outcome(out, *relation);
  }
  return {};
}

Result<void> check(std::ostream& out, WarmProject& project, const Json& arguments) {
  const Analysis& saved = project.analysis();
  if (arguments.contains("path"))
    return own_path(saved, text_of(arguments, "path")).and_then([&](const std::string& path) {
      return check_file(out, saved, path, arguments);
    });
  if (arguments.contains("sql")) return check_snippet(out, saved, text_of(arguments, "sql"));
  if (std::optional<Diagnostic> nothing = saved.nothing_to_check())
    return std::unexpected(*std::move(nothing));
  if (const std::size_t partial = saved.coverage().partial; partial > 0)
    out << formatted("Checked only in part: {}.\n", counted(partial, "model"));
  write_findings(out, saved.snapshot->diagnostics);
  return {};
}

Result<void> trace(std::ostream& out, WarmProject& project, const Json& arguments) {
  constexpr std::size_t kUsualDepth = 3;
  const auto start = lineage::find_column_or_relation(project.index(), text_of(arguments, "name"));
  if (!start) return failure(start.error());
  const std::string direction = text_of(arguments, "direction");
  const lineage::Reach limits{.depth = arguments.value("depth", kUsualDepth), .has_tests = false};
  write_trace_tree(out, kPlain, project.index(),
                   {*start, direction != "downstream", direction != "upstream", limits}, "");
  return {};
}

Result<TwoAnalyses> versions_to_compare(WarmProject& project, const Json& arguments) {
  const Analysis& saved = project.analysis();
  if (arguments.contains("path") != arguments.contains("sql") ||
      (arguments.contains("path") && arguments.contains("base")))
    return failure("give `path` and `sql` together, or else `base`");
  if (!arguments.contains("path")) {
    ProjectFlags flags = project.flags();
    flags.options.generic_tests = flags.options.setups = true;
    Result<TwoAnalyses> versions = analyze_with_base(flags, saved.root.folder.string(),
                                                     arguments.value("base", "HEAD"), project.console());
    if (versions) versions->head.root = saved.root;
    return versions;
  }
  saved.engine->list_tests_and_setups(true);
  const Result<engine::SnapshotPtr> before = saved.what_if({});
  const Result<Analysis> after =
      own_path(saved, text_of(arguments, "path")).and_then([&](const std::string& path) {
        return with_unsaved_file(saved, path, text_of(arguments, "sql"));
      });
  saved.engine->list_tests_and_setups(false);
  if (!before || !after) return std::unexpected(before ? after.error() : before.error());
  return TwoAnalyses{{saved.root, *before}, *after};
}

Result<void> impact(std::ostream& out, WarmProject& project, const Json& arguments) {
  const EarlyExit frees_both_versions;
  return versions_to_compare(project, arguments).transform([&](const TwoAnalyses& versions) {
    write_review_as_text(out, kPlain, review_changes(versions));
  });
}

Result<void> rename(std::ostream& out, WarmProject& project, const Json& arguments) {
  const Result<ide::Renaming> renaming = plan_rename(
      project.analysis(), project.index(), text_of(arguments, "name"), text_of(arguments, "new_name"));
  if (!renaming) return std::unexpected(renaming.error());
  if (!*renaming) return failure(renaming->error());
  return files_to_change(project.analysis(), **renaming).transform([&](const std::vector<SavedFile>& files) {
    for (const SavedFile& file : files) out << unified_diff(file, "");
  });
}

}  // namespace

std::span<const Tool> tools() {
  const Tool::Parameter path{"path", "string",
                             "A file's path from the project's root. The file need not exist yet."};
  static const std::vector<Tool> all = {
      {"search",
       "Find models, sources and columns by words in their names or descriptions. Start here when you do not "
       "know a name.",
       {{"query", "string", "Words in any order, such as `customer email`.", true}},
       search},
      {"describe",
       "The real columns of a model, seed or source, with types, keys, tests, descriptions, parents and "
       "readers. "
       "Call it before you write SQL that reads the relation, and do not guess its columns.",
       {{"name", "string",
         "`orders`, `raw.orders` for a source, `orders.total` for a column, or `tag:pii` for all columns "
         "with a tag.",
         true}},
       describe},
      {"check",
       "Find what the warehouse or dbt would refuse, and likely wrong numbers, without running anything. "
       "With `sql` alone it checks "
       "a new query and gives its columns. With `path` too it checks that text in the file's place, and what "
       "that breaks elsewhere. "
       "With `path` alone it checks the saved file, and with neither the whole project.",
       {{"sql", "string",
         "The text. In a dbt project it may use Jinja, and names tables with `{{ ref('orders') }}`."},
        path},
       check},
      {"trace",
       "Column-level lineage: the SQL that makes a column, where its value comes from, and what it affects.",
       {{"name", "string", "`orders.total`, or `orders` for a whole relation.", true},
        {"direction",
         "string",
         "Which way to follow it. The default is both.",
         false,
         {"upstream", "downstream", "both"}},
        {"depth", "integer", "How many relations away to go. The default is 3."}},
       trace},
      {"impact",
       "Whether a change is safe: what it breaks, which columns change meaning, and what they reach. Give "
       "`path` and `sql` to try "
       "an edit before you save it. Give neither to compare the saved files with a git ref.",
       {path,
        {"sql", "string", "The whole new text of that file."},
        {"base", "string", "The git ref. The default is HEAD."}},
       impact},
      {"rename",
       "The unified diff that renames a column, a model, a macro or a variable wherever it is used, in SQL "
       "and YAML, or each place "
       "that stands in the way. It changes no file: apply the diff from the project's root.",
       {{"name", "string", "`orders.total`, `orders`, `macro:NAME` or `var:NAME`.", true},
        {"new_name", "string", "A plain name.", true}},
       rename},
  };
  return all;
}

}  // namespace headwater::cli
