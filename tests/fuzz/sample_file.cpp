#include "tests/fuzz/sample_file.h"

#include "engine/engine.h"
#include "frontends/kinds.h"
#include "lineage/graph.h"
#include "tests/fuzz/fuzz.h"

namespace headwater {

void fuzz_one_file(Overlays files, std::span<const std::string_view> paths, std::string_view input) {
  files[std::string(paths[input.size() % paths.size()])] = std::string(input);
  const auto snapshot = engine::Engine(frontends::kinds(), overlay_files(files), {.threads = 1}).analyze();
  if (!snapshot) return;
  for (const Diagnostic& finding : (*snapshot)->diagnostics) {
    require(finding.rule != rules::kInternalError, finding.message);
    require(finding.location.span.begin <= finding.location.span.end &&
                finding.location.file->whole().contains(finding.location.span),
            "a finding lies outside its file");
  }
  lineage::build_graph((*snapshot)->relations);
}

}  // namespace headwater
