#include "ide/code_lens.h"

#include <algorithm>

#include "base/format.h"
#include "base/text.h"
#include "ide/describe.h"

namespace headwater::ide {
namespace {

std::string readers_of(const engine::Snapshot& snapshot, Name id) {
  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> names;
  for (const lineage::RelationPtr& reader : snapshot.relations) {
    if (reader->kind != lineage::RelationKind::kTest && reader->id != id &&
        std::ranges::contains(reader->depends_on, id))
      names.push_back(reader->name.str());
  }
  const std::size_t count = names.size();
  if (count == 0) return "Nothing reads it";
  names.resize(std::min(count, kMostNamed));
  return formatted("Read by {}{}", join(names, ", "),
                   count > kMostNamed ? formatted(" and {} more", count - kMostNamed) : "");
}

}  // namespace

std::vector<CodeLens> code_lenses(Analysis& analysis, const SourceFilePtr& file) {
  std::vector<CodeLens> lenses;
  for (const lineage::RelationPtr& relation : analysis.snapshot().relations) {
    const Location& place = relation->location;
    if (!place.file || place.file->path() != file->path() || lineage::is_consumer(relation->kind) ||
        project::is_yaml_path(file->path()))
      continue;
    const Location line{place.file, span_at(place.span.begin, 0)};
    lenses.push_back({line, readers_of(analysis.snapshot(), relation->id)});
    if (relation->schema && !relation->schema->proven_keys.empty())
      lenses.push_back({line, describe_grain(relation->schema->proven_keys.front(), &Name::str)});
  }
  return lenses;
}

}  // namespace headwater::ide
