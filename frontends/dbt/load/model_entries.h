#pragma once

#include "frontends/dbt/load/declarations.h"
#include "project/yaml/reader.h"

/// What dbt demands of a model's YAML entry beyond its shape.
namespace headwater::dbt {

void check_versions(YamlReader& reader, const YamlNode& entry);

/// Its columns must be among those that `model` documents. That is the latest version, if there are several.
void check_time_spine(YamlReader& reader, const YamlNode& entry, const Description& model);

/// Adds the references of its foreign keys to the description of a model or of one version, and what dbt
/// would refuse in its constraints.
void link_constraints(Description& model);

}  // namespace headwater::dbt
