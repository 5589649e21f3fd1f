#include "frontends/dbt/rules/model.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "base/words.h"
#include "frontends/dbt/project.h"

namespace headwater::dbt {

const ManifestNode* Model::resolve(const Reference& reference) const {
  view.reader().read(key_of(ReadKind::kNamedNodes, {}, reference.name));
  return manifest.resolve(reference, node.package);
}

bool Model::leads_to(const ManifestNode& other) const {
  view.reader().read(key_of(ReadKind::kEdges));
  std::vector<NodeIndex> pending = {manifest.index_of(other)};
  std::unordered_set<NodeIndex> seen;
  while (!pending.empty() && pending.back() != manifest.index_of(entry)) {
    const NodeIndex index = pending.back();
    pending.pop_back();
    if (seen.insert(index).second)
      std::ranges::copy(manifest.nodes()[index].depends_on, std::back_inserter(pending));
  }
  return !pending.empty();
}

Location Model::start() const {
  const Location& whole = relation.location;
  return {whole.file, {whole.span.begin, whole.span.begin}};
}

Location Model::place_of(std::size_t column) const {
  return column < relation.places.size() && relation.places[column].file ? relation.places[column] : start();
}

bool do_rules_read_text(const Project& project, const Rendered& rendered,
                        std::span<const TableLookup> lookups) {
  return project.target.type == "bigquery" || std::ranges::any_of(lookups, [&](const TableLookup& lookup) {
           return rendered.map.origin_of(lookup.name.span).is_exact;
         });
}

bool has_sound_columns(const Model& model) {
  return model.relation.schema && model.relation.status != lineage::Status::kFailed;
}

Name column_named(std::string_view written) {
  written = trim(written);
  if (written.size() > 2 && (written.front() == '"' || written.front() == '`') &&
      written.find(written.front(), 1) == written.size() - 1) {
    return Name(written.substr(1, written.size() - 2)).lower();
  }
  written = written.substr(0, written.find('.'));
  return std::ranges::all_of(written, is_word_character) && !has_hole(written) ? Name(written).lower()
                                                                               : Name();
}

const semantic::Column* find_column(const semantic::Schema& schema, Name name) {
  const auto found = std::ranges::find(schema.columns, name.lower(),
                                       [](const semantic::Column& column) { return column.name.lower(); });
  return found == schema.columns.end() ? nullptr : &*found;
}

}  // namespace headwater::dbt
