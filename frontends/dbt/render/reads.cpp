#include "frontends/dbt/render/reads.h"

#include <algorithm>
#include <stdexcept>

#include "frontends/dbt/render/library.h"
#include "frontends/dbt/render/macros.h"
#include "frontends/dbt/render/manifest.h"
#include "frontends/dbt/render/node_values.h"
#include "frontends/dbt/render/shared_values.h"
#include "project/clock.h"
#include "semantic/schema.h"

namespace headwater::dbt {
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

engine::Key key_of(ReadKind kind, Name scope, Name name) {
  using enum engine::Key::Kind;
  return {kind == ReadKind::kGraph ? kWholeProject : kFrontEnd, std::to_underlying(kind), scope, name};
}

Fingerprint answer(const engine::Key& key, const Library& library) {
  switch (static_cast<ReadKind>(key.number)) {
    case ReadKind::kSettings: return library.settings();
    case ReadKind::kClock: {
      const std::vector<std::int64_t> readings = clock_readings(library.project().environment);
      return combine(static_cast<Fingerprint>(readings.front()), readings.size());
    }
    case ReadKind::kGlobal: return library.macros().find_global(key.scope, key.name).fingerprint();
    case ReadKind::kMacro: return library.macros().find_in(key.scope, key.name).fingerprint();
    case ReadKind::kMacroNames: return library.macros().names_fingerprint();
    case ReadKind::kVar: {
      const SharedValues::Variable* variable = library.values().find_variable(key.scope, key.name);
      return variable == nullptr ? 0 : combine(1, variable->fingerprint);
    }
    case ReadKind::kEnvironment: {
      const Environment& environment = library.project().environment;
      const auto found = environment.find(key.name.text());
      return found == environment.end() ? 0 : fingerprint_of(found->second);
    }
    default: throw std::logic_error("a template has asked about other nodes before there is a manifest");
  }
}

Fingerprint answer(const engine::Key& key, const Manifest& manifest) {
  switch (static_cast<ReadKind>(key.number)) {
    case ReadKind::kNamedNodes: return manifest.directory().named_nodes(key.name);
    case ReadKind::kTables: return manifest.directory().tables(key.name);
    case ReadKind::kNodeNames: return manifest.names_fingerprint();
    case ReadKind::kEdges: return manifest.edges_fingerprint();
    case ReadKind::kGraph: return manifest.graph().fingerprint();
    case ReadKind::kDeclaredSchema: {
      const ManifestNode* const node = manifest.find(key.name);
      return node == nullptr ? 0 : schema_fingerprint(node->node->schema);
    }
    case ReadKind::kGroups:
      return std::ranges::fold_left(
          manifest.library().project().entries.groups, Fingerprint{},
          [](Fingerprint all, const Entries::Entry& group) { return combine(all, group.name.hash()); });
    case ReadKind::kDiscovery: {
      const ManifestNode* const node = manifest.find(key.name);
      return node == nullptr ? 0 : node->discovery->fingerprint;
    }
    case ReadKind::kSeedRows: {
      const ManifestNode* const seed = manifest.find(key.name);
      const SourceFilePtr file = seed == nullptr ? nullptr : seed->node->definition.file;
      return file ? combine(seed->discovery->fingerprint, fingerprint_of(file->text())) : 0;
    }
    default: return answer(key, manifest.library());
  }
}

ReadLog::ReadLog(engine::Reader& reader, std::int64_t now) : reader_(reader), now_(now) {
  add(ReadKind::kSettings, {}, {});
}

void ReadLog::add(ReadKind kind, Name scope, Name name) {
  const Fingerprint found = reader_.read(key_of(kind, scope, name));
  if (kind == ReadKind::kGlobal || kind == ReadKind::kMacro || kind == ReadKind::kVar)
    code_ = combine(code_, found);
}

void ReadLog::add_unset(UnsetVariable variable) {
  const bool is_new = std::ranges::none_of(unset_, [&](const UnsetVariable& known) {
    return known.name == variable.name && known.is_environment == variable.is_environment;
  });
  if (is_new) unset_.push_back(std::move(variable));
}

std::int64_t ReadLog::read_clock() {
  add(ReadKind::kClock, {}, {});
  has_read_clock_ = true;
  return now_;
}

}  // namespace headwater::dbt
