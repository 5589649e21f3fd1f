#pragma once

#include "cli/checked_projects.h"
#include "cli/console.h"
#include "cli/verdict.h"

namespace headwater::cli {

/// The lines after the findings: what the projects were taken to be, the verdict, and what that leaves out.
void write_summary(Channel& out, const ProjectFlags& flags, const CheckedProjects& projects,
                   const Verdict& verdict);
/// A line for each of the first few.
void write_omissions(Channel& out, const CheckedProjects& projects);
void write_check_json(std::ostream& out, const ProjectFlags& flags, const CheckedProjects& projects,
                      const Verdict& verdict);

}  // namespace headwater::cli
