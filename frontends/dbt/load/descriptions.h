#pragma once

#include <vector>

#include "frontends/dbt/load/declarations.h"
#include "project/yaml/reader.h"

namespace headwater::dbt {

/// An entry's `config`, with the older top-level spellings (`meta`, `tags`, `access` and so on) below it.
JsonPtr read_entry_config(YamlReader& reader, const YamlNode& entry);

/// What the entries of models, seeds, sources and the others have in common.
Description read_description(YamlReader& reader, const YamlReader::NamedEntry& entry, NodeKind kind,
                             Name package, bool quotes_columns = false);

/// One description for each of the `versions` of the model that `model` describes.
std::vector<Description> read_versions(YamlReader& reader, const YamlNode& entry, const Description& model);

/// The description's config goes below what the node's own file says.
void apply_description(Description description, Node& node);

}  // namespace headwater::dbt
