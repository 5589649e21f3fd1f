#include "analysis/schema.h"

#include <memory>
#include <utility>

#include "analysis/domains.h"
#include "analysis/keys.h"
#include "analysis/proven_keys.h"

namespace headwater::analysis {

semantic::SchemaPtr with_keys_and_tags(const semantic::BoundStatement& statement, bool has_syntax_errors,
                                       const TagOptions& options) {
  const bool is_whole = !statement.gap && !has_syntax_errors;
  Keys keys = is_whole ? keys_of(*statement.tree) : Keys();
  ProvenKeys proven_keys = is_whole ? proven_keys_of(*statement.tree) : ProvenKeys();
  std::vector<semantic::Domain> domains =
      is_whole ? inherited_domains(statement) : std::vector<semantic::Domain>();
  std::vector<semantic::ColumnTag> tags = inherited_tags(statement, options);
  if (keys.empty() && proven_keys.empty() && domains.empty() && tags.empty()) return statement.schema;
  semantic::Schema schema = *statement.schema;
  schema.keys = std::move(keys);
  schema.tags = std::move(tags);
  schema.proven_keys = std::move(proven_keys);
  schema.domains = std::move(domains);
  return std::make_shared<const semantic::Schema>(std::move(schema));
}

}  // namespace headwater::analysis
