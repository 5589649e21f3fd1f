#include "frontends/plain/front_end.h"

#include "frontends/plain/scripts.h"
#include "frontends/plain/sql_files.h"
#include "project/settings_file.h"
#include "semantic/dialect.h"

namespace headwater::plain {
namespace {

constexpr project::Kind kKind{
    .finds_tables_by_name = true,
    .contents = "SQL files",
    .how_to_declare_tables =
        "Without a warehouse at hand, declare a table with `CREATE TABLE` in any of the project's files."};

std::expected<const semantic::Dialect*, Diagnostic> settle_dialect(const project::Settings& settings,
                                                                   const project::LoadOptions& options) {
  const std::string& name = options.dialect.empty() ? settings.dialect : options.dialect;
  if (name.empty()) return std::unexpected(project::missing_dialect(""));
  if (const semantic::Dialect* const dialect = semantic::find_dialect(name)) return dialect;
  return std::unexpected(project::unknown_dialect(name, {}));
}

class FrontEnd final : public engine::FrontEnd {
 public:
  std::expected<engine::LoadedProjectPtr, Diagnostic> load(project::FileCache& files,
                                                           const project::LoadOptions& options) override {
    project::Project project{.kind = &kKind};
    project::Findings findings;
    const auto dialect =
        project::begin_load(project, files, options, findings).and_then([&](const project::JsonPtr& vars) {
          vars_ = vars;
          return settle_dialect(project.settings, options);
        });
    if (!dialect) return std::unexpected(dialect.error());
    if (!options.catalog.empty() || !project.settings.catalog.text.empty()) {
      return std::unexpected(Diagnostic{
          .rule = rules::kInvalidProject,
          .location = project.settings.catalog.location,
          .message =
              options.catalog.empty() ? "`catalog` needs a dbt project" : "`--catalog` needs a dbt project",
          .help = "declare a plain project's tables with `CREATE TABLE`, or run `headwater sources import`"});
    }
    project.dialect = &(*dialect)->with_ansi_mode(project.settings.ansi_mode);
    project.scripts =
        read_scripts(list_sql_files(files.source(), project.settings, findings), files, findings);
    project::finish_load(project, std::move(findings));
    return keep(std::move(project));
  }

  engine::LoadedProjectPtr revise(project::FileCache& files, std::span<const std::string> paths) override {
    project::Project project = *last_->project();
    for (const std::string& path : paths) {
      const std::vector<engine::InputIndex> inputs = last_->inputs_in(path);
      const SourceFilePtr file = inputs.empty() ? nullptr : files.read(path).value_or(nullptr);
      if (!file) return nullptr;
      project.scripts[inputs.front()] = file;
    }
    return keep(std::move(project));
  }

 private:
  engine::LoadedProjectPtr keep(project::Project project) {
    return last_ = std::make_shared<const Scripts>(
               std::make_shared<const project::Project>(std::move(project)), vars_);
  }

  project::JsonPtr vars_;
  engine::LoadedProjectPtr last_;
};

}  // namespace

engine::Registration registration() {
  return {&kKind, []() -> std::unique_ptr<engine::FrontEnd> { return std::make_unique<FrontEnd>(); }};
}

}  // namespace headwater::plain
