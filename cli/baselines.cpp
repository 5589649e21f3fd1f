#include "cli/baselines.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "base/format.h"
#include "cli/output.h"
#include "project/project.h"

namespace headwater::cli {
namespace {

std::string path_of_setting(const Analysis& analysis) {
  return join_paths(analysis.root.folder.generic_string(),
                    analysis.snapshot->project->settings.baseline.text);
}

}  // namespace

Result<Baselines> Baselines::read(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    return failure(
        formatted("cannot read the baseline `{}`: {}", path, std::generic_category().message(errno)),
        std::string(lint::kHowToMakeBaseline));
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return lint::Baseline::parse(bytes.view(), path).transform([](lint::Baseline&& baseline) {
    Baselines all;
    all.by_path_[""] = std::move(baseline);
    return all;
  });
}

Result<Baselines> Baselines::of_settings(const CheckedProjects& projects) {
  Baselines all;
  for (const Analysis& analysis : projects.analyses) {
    const Result<SourceFilePtr>& file = analysis.snapshot->project->baseline;
    if (!file) {
      Diagnostic error = seen_from_outside(file.error(), analysis.root);
      if (error.help.empty()) error.help = lint::kHowToMakeBaseline;
      return std::unexpected(std::move(error));
    }
    if (!*file) continue;
    Result<lint::Baseline> baseline =
        lint::Baseline::parse((*file)->text(), join_paths(analysis.root.shown, (*file)->path()));
    if (!baseline) return std::unexpected(baseline.error());
    all.by_path_.emplace(path_of_setting(analysis), std::move(*baseline));
  }
  return all;
}

lint::Baseline& Baselines::of(const Analysis& analysis) {
  const auto own = by_path_.find(path_of_setting(analysis));
  return own == by_path_.end() ? by_path_[""] : own->second;
}

std::size_t Baselines::size() const {
  std::size_t total = 0;
  for (const auto& [path, baseline] : by_path_) total += baseline.size();
  return total;
}

Result<void> write_baseline(const std::string& path, std::span<const Diagnostic> findings) {
  const std::error_code error =
      write_file(path, [&](std::ostream& out) { lint::Baseline(findings).write(out); });
  if (error) return failure(formatted("cannot write `{}`: {}", path, error.message()));
  return {};
}

}  // namespace headwater::cli
