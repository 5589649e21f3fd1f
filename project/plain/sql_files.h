#pragma once

#include <string>
#include <vector>

#include "base/file_source.h"
#include "project/findings.h"
#include "project/settings.h"

namespace headwater::project {

/// The files of a plain project, sorted. Those of the projects that lie within it are not its own.
std::vector<std::string> list_sql_files(const FileSource& source, const Settings& settings,
                                        Findings& findings);

}  // namespace headwater::project
