#pragma once

#include <vector>

#include "engine/unit.h"
#include "project/project.h"

namespace headwater::engine {

/// What all the units of one analysis are bound with.
struct Binding {
  const project::Project& project;
  bool keeps_trees = false;  ///< Else each resolved tree is dropped once the rules have read it.
  bool derives = false;      ///< See `semantic::BindOptions`.
};

struct BoundVariant {
  std::vector<BoundSql> statements;  ///< Just one, unless it is a hook.
  std::vector<Finding> findings;

  /// Replaces the statements by one of unknown columns.
  void give_up(const Variant& variant, Variant::Stop stop);
};

/// Parses and binds the variant, and runs the rules that read SQL.
BoundVariant bind_variant(const Binding& binding, const Unit& unit, const Variant& variant,
                          semantic::Environment& environment);

}  // namespace headwater::engine
