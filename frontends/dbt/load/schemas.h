#pragma once

#include <mutex>
#include <string_view>

#include "base/hash.h"
#include "frontends/dbt/project.h"
#include "project/file_cache.h"
#include "project/findings.h"
#include "semantic/schema.h"

namespace headwater::dbt {

/// Gives seeds, sources and Python models their schemas, once their configs are final. Any thread may use it.
class SchemaMaker {
 public:
  explicit SchemaMaker(const Project& project) : project_(project) {}

  /// Reads the seed's file, unless it is disabled, and sets its `schema` and `definition`.
  void type_seed(Node& seed, FileCache& files, Findings& findings);
  /// Sets its `schema` and `is_imported`, from the best that is known without the other nodes.
  void type_source(Node& source);
  /// The columns that the YAML of a source or a Python model lists. Unless it is declared complete, the
  /// schema is open for the reason given.
  semantic::Schema documented_schema(const Node& node, UnknownReason reason);

  /// Each spelling is parsed once.
  semantic::Type declared_type(std::string_view text);

 private:
  semantic::Column seed_column(const SeedColumn& column, const Json& config);
  semantic::Type inferred_type(const SeedColumn& column);
  void add_external_columns(const Node& source, semantic::Schema& schema);
  bool documents_field(const Node& source, std::string_view name);
  bool is_declared_complete(const Node& source) const;

  const Project& project_;
  const semantic::SchemaPtr undeclared_ = semantic::open_schema(UnknownReason::kUndeclaredSource);
  std::mutex mutex_;
  StringMap<semantic::Type> types_;
};

}  // namespace headwater::dbt
