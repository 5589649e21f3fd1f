#include "frontends/dbt/editor/written_descriptions.h"

#include <algorithm>

#include "base/text.h"
#include "engine/schemas.h"
#include "frontends/dbt/vocabulary.h"

namespace headwater::dbt {
namespace {

/// A description is not inherited through more models than this, which keeps the stack safe.
constexpr int kDeepestChain = 500;

void index_names(const YamlNode& node, std::unordered_map<std::uint32_t, const YamlNode*>& by_name) {
  if (node["name"].is_scalar()) by_name.try_emplace(node["name"].span().begin, &node);
  for (const YamlNode& item : node.items()) index_names(item, by_name);
  for (const YamlEntry& entry : node.entries()) index_names(entry.value, by_name);
}

/// The columns that give this one its value unchanged. None if any row gets it in another way.
std::vector<lineage::ColumnName> originals_in(const semantic::BoundStatement& statement, Name column) {
  std::vector<lineage::ColumnName> originals;
  const std::optional<std::size_t> position = engine::position_of(*statement.schema, column);
  if (!position || *position >= statement.columns.size()) return originals;
  for (const semantic::ColumnSource& source : statement.columns[*position].sources) {
    if (source.via != semantic::Via::kIdentity || !source.field.empty() || !source.certain) return {};
    originals.push_back({source.relation, source.column});
  }
  return originals;
}

}  // namespace

const WrittenDescriptions::Parsed& WrittenDescriptions::parse(const SourceFilePtr& file) {
  const auto [entry, is_new] = parsed_.try_emplace(file);
  if (is_new) entry->second.document = parse_yaml(file).value_or(nullptr);
  if (is_new && entry->second.document) index_names(entry->second.document->root, entry->second.by_name);
  return entry->second;
}

const YamlDocument* WrittenDescriptions::document_of(const SourceFilePtr& file) {
  return parse(file).document.get();
}

std::string_view WrittenDescriptions::own(Name relation, Name column) {
  const Node* const node = analysis_.node(relation);
  for (const DocumentedColumn& documented :
       node == nullptr ? std::span<const DocumentedColumn>() : node->columns) {
    if (documented.name.lower() != column.lower() || documented.description.empty()) continue;
    const Parsed& parsed = parse(node->properties.file);
    const auto found = parsed.by_name.find(documented.name_span.begin);
    if (found != parsed.by_name.end()) return trim((*found->second)["description"].text());
  }
  return {};
}

std::string_view WrittenDescriptions::inherited(const lineage::Relation& relation, Name column) {
  if (relation.feeds.empty())
    return relation.same_as.empty() ? std::string_view() : of(relation.same_as, column);
  std::string_view agreed;
  for (const auto& [parent, original] : originals_in(*relation.feeds.front().statement, column)) {
    const std::string_view text = of(parent, original);
    if (!text.empty() && !agreed.empty() && text != agreed) return {};
    if (!text.empty()) agreed = text;
  }
  return agreed;
}

std::string_view WrittenDescriptions::of(Name relation, Name column) {
  const Fingerprint key = combine(relation.hash(), column.lower().hash());
  // The empty entry also ends the walk round a cycle.
  if (const auto [entry, is_new] = known_.try_emplace(key); !is_new) return entry->second;
  std::string_view text = own(relation, column);
  const lineage::Relation* const model = analysis_.snapshot().find_relation(relation);
  if (text.empty() && model != nullptr && depth_ < kDeepestChain) {
    ++depth_;
    text = inherited(*model, column);
    --depth_;
  }
  return known_[key] = text;
}

}  // namespace headwater::dbt
