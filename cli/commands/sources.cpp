#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "base/disk_files.h"
#include "base/format.h"
#include "base/text.h"
#include "cli/analysis.h"
#include "cli/command.h"
#include "cli/import_report.h"
#include "cli/output.h"
#include "project/sources/columns_query.h"
#include "project/sources/import.h"

namespace headwater::cli {
namespace {

using project::Source;

Result<std::vector<Source>> sources_of(const Analysis& analysis) {
  const engine::Snapshot& snapshot = *analysis.snapshot;
  std::vector<Source> sources =
      project::list_sources(*snapshot.project, snapshot.relations, snapshot.selected);
  if (sources.empty()) return failure("the project has no sources that it does not build itself");
  if (std::ranges::none_of(sources, &Source::is_selected))
    return failure("no source is selected",
                   "`+orders` selects a model with the sources that it is built from");
  return sources;
}

Result<ExitStatus> print_query(const Analysis& analysis, std::vector<Source> sources, Console& console) {
  const project::InformationSchema view = project::information_schema_of(analysis.snapshot->dialect);
  std::erase_if(sources, [&](const Source& source) {
    if (!source.is_selected) return true;
    if (can_be_listed(source, view)) return false;
    console.warn(formatted("`{}` is left out, since its {} is not known", source.label,
                           source.address.name.empty() ? "table" : "dataset"));
    return true;
  });
  if (sources.empty())
    return failure("it is not known where any source lies", "set the variables that name them");
  console.out << columns_query(sources, view);
  if (console.err.is_terminal())
    console.err
        << "\nRun this in the warehouse, save the result, and pass it to `headwater sources import`.\n";
  return ExitStatus::kSuccess;
}

Result<std::vector<project::ExportRow>> read_export(const std::string& path) {
  const Result<SourceFilePtr> file =
      disk_files(std::filesystem::current_path().string())->read_anywhere(path);
  if (!file) return failure(formatted("`{}`: {}", path, file.error().message), file.error().help);
  return project::read_export_rows(**file);
}

std::set<std::string, std::less<>> built_tables(const engine::Snapshot& snapshot) {
  std::set<std::string, std::less<>> names;
  for (const lineage::RelationPtr& relation : snapshot.relations) {
    if (relation->kind < lineage::RelationKind::kSource) names.insert(relation->name.lower().str());
  }
  return names;
}

/// An import replaces the file, and so must not lose what that holds.
Result<void> check_earlier_import(const Analysis& analysis) {
  const Result<project::ImportedTables> earlier =
      project::read_imported_tables(*disk_files(analysis.root.folder.string()));
  if (!earlier) return std::unexpected(seen_from_outside(earlier.error(), analysis.root));
  if (earlier->tables.empty() || earlier->dialect == analysis.snapshot->dialect) return {};
  return failure(formatted("{} holds the types of {}, and the dialect is now {}", project::kImportFile,
                           earlier->dialect, analysis.snapshot->dialect),
                 "choose the `--target` or `--dialect` of the export, or delete that file to start afresh");
}

Result<ExitStatus> import_rows(const Analysis& analysis, const std::vector<Source>& sources,
                               const std::vector<project::ExportRow>& rows, Console& console) {
  if (Result<void> sound = check_earlier_import(analysis); !sound) return std::unexpected(sound.error());
  const engine::Snapshot& snapshot = *analysis.snapshot;
  const project::InformationSchema view = project::information_schema_of(snapshot.dialect);
  std::vector<project::ExportedTable> exported = tables_of(rows, view);
  if (view.has_wildcards) add_wildcard_tables(sources, exported);
  project::Import import = import_sources(sources, match_sources(sources, exported, built_tables(snapshot)),
                                          *snapshot.project->imported);

  if (std::ranges::none_of(import.changes, &project::SourceChange::is_imported)) {
    write_unmatched(console.err, import.changes);
    return failure("the export has none of the project's sources, so nothing was imported",
                   formatted("it lists {}, such as `{}`", counted(exported.size(), "table"),
                             exported.empty() ? "" : exported.front().listed.address.dotted()));
  }
  const project::ImportedTables kept{std::string(snapshot.dialect), std::move(import.tables)};
  const std::string shown = join_paths(analysis.root.shown, project::kImportFile);
  const std::error_code error = write_file(analysis.root.folder / project::kImportFile,
                                           [&](std::ostream& out) { write_imported_tables(out, kept); });
  if (error) return failure(formatted("cannot write `{}`: {}", shown, error.message()));
  write_import_report(console.out, import.changes, shown);
  return ExitStatus::kSuccess;
}

class Sources final : public Command {
 public:
  Usage usage() override {
    return {"sources",
            "Get the columns of sources from the warehouse, by a query that you run",
            flags_.after(
                {{.name = "ACTION",
                  .help = "Print the query, or keep its result in the project",
                  .target = &action_,
                  .choices = {"query", "import"},
                  .required = true},
                 {"FILE", "FILE", "Only for `import`: that result as CSV or JSON, or a catalog.json", &file_},
                 path_parameter(path_)}),
            {{"query", "Print the query that lists the columns of the sources"},
             {"import result.csv", "Keep its result, so that every command knows them"},
             {"import target/catalog.json", "Take them from dbt's catalog"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    if (action_ == "query") {
      if (path_ != ".") return failure("`headwater sources query` takes only the project's folder");
      return with_sources(file_.empty() ? path_ : file_, console,
                          [&](const Analysis& analysis, const auto& sources) {
                            return print_query(analysis, sources, console);
                          });
    }
    if (file_.empty())
      return failure("name the file to import",
                     "`headwater sources query` prints the query whose result it is");
    return read_export(file_).and_then([&](const std::vector<project::ExportRow>& rows) {
      return with_sources(path_, console, [&](const Analysis& analysis, const auto& sources) {
        return import_rows(analysis, sources, rows, console);
      });
    });
  }

 private:
  Result<ExitStatus> with_sources(const std::string& path, Console& console, const auto& act) const {
    return flags_.analyze(path, console).and_then([&](const Analysis& analysis) {
      return sources_of(analysis).and_then(
          [&](const std::vector<Source>& sources) { return act(analysis, sources); });
    });
  }

  std::string action_;
  std::string file_;
  std::string path_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr sources_command() { return std::make_unique<Sources>(); }

}  // namespace headwater::cli
