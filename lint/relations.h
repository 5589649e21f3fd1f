#pragma once

#include <span>
#include <vector>

#include "lineage/relation.h"
#include "lint/finding.h"
#include "project/lint_settings.h"

namespace headwater::lint {

/// All the relations of a project, as the rules that look across them read it.
struct Relations {
  const project::LintSettings& settings;
  std::span<const lineage::RelationPtr> all;  ///< Sorted by id.
  const std::vector<bool>& selected;
  std::vector<Finding>& findings;
  /// Set while someone types in a large project. A slow rule may then set what it points to and report
  /// nothing. It is run again at the next pause.
  bool* put_off = nullptr;

  /// Null if there is none.
  const lineage::Relation* find(Name id) const;
};

/// Where the column, which is in lower case, is written; or else the start of the relation.
Location place_of(const lineage::Relation& relation, Name column);

}  // namespace headwater::lint
