#pragma once

#include <span>
#include <vector>

#include "base/diagnostic.h"
#include "lineage/diff/change.h"

// The steps by which a `Diff` finds its changes.
namespace headwater::lineage {

/// Compares each relation and each other part of the project with its earlier self.
std::vector<Change> compare_versions(Versions versions);

/// Marks the changes that cause these errors as breaking. An error that none explains gets a change of its
/// own.
void blame_errors(Versions versions, std::span<const Diagnostic> new_errors, std::vector<Change>& changes);

/// Sets each `cause`. A change is breaking if one that follows from it is.
void find_causes(Versions versions, std::span<Change> changes);

}  // namespace headwater::lineage
