#include "project/render/reads.h"

#include <algorithm>

#include "project/render/clock.h"
#include "project/render/library.h"
#include "project/render/macros.h"
#include "project/render/manifest.h"
#include "project/render/node_values.h"
#include "project/render/render.h"
#include "project/render/shared_values.h"

namespace headwater::project {
namespace {

Fingerprint schema_fingerprint(const semantic::SchemaPtr& schema) {
  if (schema == nullptr) return 0;
  // A template sees nothing of an open relation but why it is open.
  if (schema->open) return 1 + static_cast<Fingerprint>(*schema->open);
  Fingerprint result = combine(0, schema->columns.size());
  for (const semantic::Column& column : schema->columns) {
    result = combine(combine(result, column.name.hash()), column.type.nullable().hash());
  }
  return result;
}

}  // namespace

Fingerprint Readable::answer(ReadKind kind, Name scope, Name key) const {
  switch (kind) {
    case ReadKind::kSettings: return library.settings();
    case ReadKind::kClock: {
      const std::vector<std::int64_t> readings = clock_readings(library.project().environment);
      return combine(static_cast<Fingerprint>(readings.front()), readings.size());
    }
    case ReadKind::kGlobal: return library.macros().find_global(scope, key).fingerprint();
    case ReadKind::kMacro: return library.macros().find_in(scope, key).fingerprint();
    case ReadKind::kMacroNames: return library.macros().names_fingerprint();
    case ReadKind::kVar: {
      const SharedValues::Variable* variable = library.values().find_variable(scope, key);
      return variable == nullptr ? 0 : combine(1, variable->fingerprint);
    }
    case ReadKind::kEnvironment: {
      const Environment& environment = library.project().environment;
      const auto found = environment.find(key.text());
      return found == environment.end() ? 0 : fingerprint_of(found->second);
    }
    case ReadKind::kNamedNodes: return manifest->named_fingerprint(key);
    case ReadKind::kTables: return manifest->tables_fingerprint(key);
    case ReadKind::kNodeNames: return manifest->names_fingerprint();
    case ReadKind::kGraph: return manifest->graph().fingerprint();
    case ReadKind::kDeclaredSchema: {
      const ManifestNode* const node = manifest->find(key);
      return node == nullptr ? 0 : schema_fingerprint(node->node->schema);
    }
    case ReadKind::kSchema: break;
  }
  return schema_fingerprint(upstream->schema_of(key));
}

bool reads_hold(const Reads& reads, const Readable& now) {
  return std::ranges::all_of(reads, [&](const Read& read) {
    return now.answer(read.kind, read.scope, read.key) == read.fingerprint;
  });
}

}  // namespace headwater::project
