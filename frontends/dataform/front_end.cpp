#include "frontends/dataform/front_end.h"

#include <nlohmann/json.hpp>

#include "frontends/actions/loaded_actions.h"
#include "frontends/dataform/read_actions.h"
#include "frontends/dataform/settings.h"
#include "project/clock.h"
#include "project/findings.h"

namespace headwater::dataform {
namespace {

constexpr project::Kind kKind{
    .root_files = kSettingsFiles,
    .finds_tables_by_name = true,
    .names_models_by_file = true,
    .snippet_path = kSnippetPath,
    .contents = "definitions",
    .how_to_declare_tables = "A declaration names a table, and does not say what columns it has."};

using Files = std::map<std::string, SourceFilePtr>;

class Loaded final : public actions::LoadedActions {
 public:
  /// `files` are all that the compilation has read.
  Loaded(project::Project project, Sources sources, Files files,
         std::shared_ptr<const Compilation> compilation)
      : LoadedActions(std::move(project),
                      Name(project::text_member(*sources.project_config, "defaultDatabase").value_or("")),
                      [&](const SourceFile& file) { return compilation->files.at(file.path()).fingerprint; }),
        sources_(std::move(sources)),
        files_(std::move(files)),
        compilation_(std::move(compilation)) {}

  /// Any script may bear on any other, so a newer version of one has them all run again.
  engine::OutlinePtr outline(engine::InputIndex /*input*/, const SourceFilePtr& file,
                             engine::Reader& /*reader*/) const override {
    const CompiledFile& compiled = compilation_->files.at(file->path());
    if (compiled.file == file) return read_actions(compiled, *compilation_, *project()->dialect);
    Sources newer = sources_;
    newer.read = [&](const std::string& path) -> SourceFilePtr {
      if (path == file->path()) return file;
      return files_.contains(path) ? files_.at(path) : nullptr;
    };
    const Compilation again = compile_project(newer);
    return read_actions(again.files.at(file->path()), again, *project()->dialect);
  }

 private:
  Sources sources_;
  Files files_;
  std::shared_ptr<const Compilation> compilation_;
};

std::vector<std::string> list_paths(const FileSource& source, project::Findings& findings) {
  std::vector<std::string> paths = source.list_files("definitions");
  std::ranges::move(source.list_files("includes"), std::back_inserter(paths));
  for (const std::string& path : paths) {
    if (is_closed_folder(path)) findings.add_closed_folder(source, path);
  }
  return paths;
}

class FrontEnd final : public engine::FrontEnd {
 public:
  std::expected<engine::LoadedProjectPtr, Diagnostic> load(project::FileCache& cache,
                                                           const project::LoadOptions& options) override {
    project::Project project{.kind = &kKind};
    project::Findings findings;
    const auto config =
        project::begin_load(project, cache, options, findings).and_then([&](const project::JsonPtr& vars) {
          return read_project_config(project, cache, options, *vars);
        });
    if (!config) return std::unexpected(config.error());

    Files files;
    Sources sources{*config, list_paths(cache.source(), findings),
                    project::clock_readings(project.environment).front()};
    sources.read = [&](const std::string& path) {
      const auto [entry, is_new] = files.try_emplace(path);
      if (!is_new || !cache.source().exists(path)) return entry->second;
      std::expected<SourceFilePtr, Diagnostic> file = cache.read(path);
      if (!file) findings.diagnostics.push_back(file.error());
      return entry->second = file.value_or(nullptr);
    };
    const auto compilation = std::make_shared<const Compilation>(compile_project(sources));
    sources.read = nullptr;
    std::ranges::copy(compilation->diagnostics, std::back_inserter(findings.diagnostics));
    for (const auto& [path, compiled] : compilation->files) project.scripts.push_back(compiled.file);
    project::finish_load(project, std::move(findings));
    return std::make_shared<const Loaded>(std::move(project), std::move(sources), std::move(files),
                                          compilation);
  }
};

}  // namespace

engine::Registration registration() {
  return {&kKind, []() -> std::unique_ptr<engine::FrontEnd> { return std::make_unique<FrontEnd>(); }};
}

}  // namespace headwater::dataform
