#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "frontends/dbt/project.h"

/// Where a node's config was written. Merged config holds only values, so moving text outdates nothing that
/// reads it. These find the way back when a finding or the editor needs a place. In each, `sql` is the newest
/// version of the node's template.
namespace headwater::dbt {

/// Whether a flag has analyses configured under `analyses`. Else they count as models in a folder `analysis`.
bool has_own_analysis_section(const YamlNode& project_file);
/// The key of `dbt_project.yml` under which nodes of that kind are configured.
std::string config_section(const YamlNode& project_file, NodeKind kind);

/// Each string that the node's `config()` calls and then its YAML entry give for the setting.
std::vector<Location> own_places_of_setting(const Node& node, const Location& sql, std::string_view key);
/// The same with those of `dbt_project.yml`. The strongest layer comes first.
std::vector<Location> places_of_setting(const Project& project, const Node& node, const Location& sql,
                                        std::string_view key);

/// SQL in config, such as a hook, is parsed from its value, which lies in no file.
inline bool is_in_config_value(const Location& place) { return place.file && place.file->path().empty(); }

/// Leads a place in such a value to where it was written, or to the node itself if the value is computed. Any
/// other place stays as it is.
Location place_in_file(const Project& project, const Node& node, const Location& sql, const Location& place);

/// The same for all the places of a finding in a hook, which also gets a note on the node that runs it. Any
/// other finding stays as it is.
void place_in_hook(Diagnostic& finding, const Project& project, const Node& node, const Location& sql);

}  // namespace headwater::dbt
