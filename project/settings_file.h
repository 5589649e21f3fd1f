#pragma once

#include <expected>
#include <span>
#include <string_view>

#include "base/diagnostic.h"
#include "project/file_cache.h"
#include "project/findings.h"
#include "project/settings.h"
#include "project/yaml/reader.h"

namespace headwater::project {

/// Reads `headwater.yml`, if there is one. An unknown key is a warning; any other fault is fatal, since going
/// on would check something other than what was asked for.
std::expected<Settings, Diagnostic> read_settings(FileCache& files, Findings& findings);

/// With a suggestion for each.
void warn_of_unknown_keys(const YamlReader& reader, const YamlNode& map,
                          std::span<const std::string_view> keys, Findings& findings);

/// Reads the file at `path`, to which a setting leads. If it is missing or out of bounds, the finding stands
/// there.
std::expected<SourceFilePtr, Diagnostic> read_named_file(const WrittenPattern& setting, std::string_view path,
                                                         const FileSource& source);

/// The finding for a dialect that we lack. `location` may have no file.
Diagnostic unknown_dialect(std::string_view name, Location location);
/// "pass `--dialect` with one of ...".
std::string dialect_help();

/// The one text or the list of texts under `key`, with their places.
std::vector<WrittenPattern> read_patterns(YamlReader& reader, const YamlNode& map, std::string_view key);

/// `reason` may be empty.
Diagnostic missing_dialect(std::string_view reason);

}  // namespace headwater::project
