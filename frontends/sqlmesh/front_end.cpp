#include "frontends/sqlmesh/front_end.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/text.h"
#include "base/words.h"
#include "frontends/actions/loaded_actions.h"
#include "frontends/plain/scripts.h"
#include "frontends/sqlmesh/audits.h"
#include "frontends/sqlmesh/model_file.h"
#include "frontends/sqlmesh/python.h"
#include "project/path_patterns.h"
#include "project/scan.h"
#include "semantic/dialect.h"

namespace headwater::sqlmesh {
namespace {

constexpr auto kRootWords = std::to_array<std::string_view>({"model_defaults", "default_gateway", "sqlmesh"});

constexpr project::Kind kKind{
    .root_files = kConfigFiles,
    .root_words = kRootWords,
    .root_folder = "models",
    .finds_tables_by_name = true,
    .names_models_by_file = true,
    .snippet_path = kSnippetPath,
    .contents = "models",
    .how_to_declare_tables =
        "Or list the tables in `external_models.yaml`, as `sqlmesh create_external_models` does."};

class Loaded final : public actions::LoadedActions {
 public:
  /// A seed's file is not read until its model is outlined, so any load outdates those.
  Loaded(project::Project project, LibraryPtr library, std::size_t load_number)
      : LoadedActions(std::move(project), library->config.catalog,
                      [&](const SourceFile& file) {
                        return combine(library->fingerprint,
                                       find_word(file.text(), "seed").empty() ? 0 : load_number);
                      }),
        library_(std::move(library)) {}

  engine::OutlinePtr outline(engine::InputIndex /*input*/, const SourceFilePtr& file,
                             engine::Reader& /*reader*/) const override {
    const auto result = std::make_shared<actions::ActionFile>();
    if (project::is_yaml_path(file->path())) {
      read_external_models(file, *library_, *result);
    } else if (file->path().ends_with(".py")) {
      read_python_models(file, *library_, *result);
    } else if (is_below(file->path(), "models")) {
      read_model_file(file, library_, *result);
    } else {
      const parser::Syntax& syntax = library_->config.dialect->syntax();
      std::vector<Statement> statements = split_statements({file, file->whole()}, syntax);
      for (const auto& [name, audit] : take_audits(statements, syntax, result->diagnostics)) {
        if (std::optional<actions::Action> action = standalone_audit(name, audit, library_))
          result->actions.push_back(*std::move(action));
      }
    }
    return result;
  }

 private:
  LibraryPtr library_;
};

/// Those below the folder that have one of the extensions, and that the config does not ignore.
std::vector<std::string> list(const FileSource& files, const Config& config, std::string_view folder,
                              std::string_view extensions, project::Findings& findings) {
  std::vector<std::string> paths = files.list_files(folder);
  std::erase_if(paths, [&](const std::string& path) {
    if (is_closed_folder(path)) findings.add_closed_folder(files, path);
    return std::ranges::none_of(split_words(extensions),
                                [&](std::string_view extension) { return path.ends_with(extension); }) ||
           std::ranges::any_of(config.ignored, [&](const std::string& pattern) {
             return project::matches_wildcards(pattern, path);
           });
  });
  return paths;
}

void add_to_library(Library& library, const SourceFilePtr& file, project::Findings& findings) {
  library.fingerprint =
      combine(library.fingerprint, combine(fingerprint_of(file->path()), fingerprint_of(file->text())));
  if (file->path().ends_with(".py")) {
    for (const PythonFile::Decorated& macro : PythonFile(*file).decorated_with("macro")) {
      library.python_macros.insert(to_lower(macro.function));
      for (const std::string& name : project::text_list_member(*macro.arguments, PythonFile::kPositional))
        library.python_macros.insert(to_lower(name));
    }
  } else if (is_below(file->path(), "macros")) {
    jinja::BlockFile blocks = jinja::split_blocks(file);
    if (blocks.error) findings.diagnostics.push_back(blocks.error->to_diagnostic());
    for (jinja::Block& block : blocks.blocks) library.jinja_macros.emplace_back(std::move(block), Name());
  } else {
    const parser::Syntax& syntax = library.config.dialect->syntax();
    std::vector<Statement> statements = split_statements({file, file->whole()}, syntax);
    std::vector<Diagnostic> faults;  // The file's own outline reports them.
    library.audits.merge(take_audits(statements, syntax, faults));
    library.may_lack_audits = library.may_lack_audits || !faults.empty();
  }
}

class FrontEnd final : public engine::FrontEnd {
 public:
  std::expected<engine::LoadedProjectPtr, Diagnostic> load(project::FileCache& files,
                                                           const project::LoadOptions& options) override {
    project::Project project{.kind = &kKind};
    project::Findings findings;
    std::expected<Config, Diagnostic> config =
        project::begin_load(project, files, options, findings).and_then([&](const project::JsonPtr& vars) {
          return read_config(project, files, options, *vars);
        });
    if (!config) return std::unexpected(config.error());

    const auto library = std::make_shared<Library>(*config);
    library->files = files.shared_source();
    library->fingerprint = combine(project::json_fingerprint(*config->variables),
                                   fingerprint_of(formatted("{} {} {} {}", config->engine, config->gateway,
                                                            config->default_kind, config->infers_names)));
    const FileSource& source = files.source();
    std::vector<std::string> paths = list(source, *config, "audits", ".sql", findings);
    std::vector<std::string> shared = list(source, *config, "macros", ".sql .py", findings);
    shared.insert(shared.end(), paths.begin(), paths.end());
    for (const SourceFilePtr& file : plain::read_scripts(shared, files, findings))
      add_to_library(*library, file, findings);

    std::ranges::move(list(source, *config, "models", ".sql .py", findings), std::back_inserter(paths));
    std::ranges::move(list(source, *config, "external_models", ".yaml .yml", findings),
                      std::back_inserter(paths));
    if (const char* const name =
            source.exists("external_models.yaml") ? "external_models.yaml" : "schema.yaml";
        source.exists(name))
      paths.emplace_back(name);
    std::ranges::sort(paths);
    project.scripts = plain::read_scripts(paths, files, findings);
    project::finish_load(project, std::move(findings));
    library_ = library;
    return last_ = std::make_shared<const Loaded>(std::move(project), library_, ++load_number_);
  }

  engine::LoadedProjectPtr revise(project::FileCache& files, std::span<const std::string> paths) override {
    project::Project project = *last_->project();
    for (const std::string& path : paths) {
      const std::vector<engine::InputIndex> inputs = last_->inputs_in(path);
      const SourceFilePtr file =
          inputs.empty() || !is_below(path, "models") ? nullptr : files.read(path).value_or(nullptr);
      if (!file) return nullptr;
      project.scripts[inputs.front()] = file;
    }
    return last_ = std::make_shared<const Loaded>(std::move(project), library_, load_number_);
  }

 private:
  LibraryPtr library_;
  std::size_t load_number_ = 0;
  engine::LoadedProjectPtr last_;
};

}  // namespace

engine::Registration registration() {
  return {&kKind, []() -> std::unique_ptr<engine::FrontEnd> { return std::make_unique<FrontEnd>(); }};
}

}  // namespace headwater::sqlmesh
