#pragma once

#include <expected>
#include <functional>
#include <string>
#include <vector>

#include "ide/edits.h"

// Brings the YAML that describes a project's models up to date with their SQL.
namespace headwater::ide {

struct PropertyRequest {
  std::function<bool(const lineage::Relation&)> is_selected;
  bool adds_types = false;
  bool adds_contracts = false;
};

struct PropertyUpdate {
  /// Something that is out of date and stays so, since mending it takes a person.
  struct Remainder {
    Location location;
    std::string message;
  };

  Changes changes;
  std::vector<Remainder> remainders;
  /// The ids of the models whose entries change, with the path of the YAML file of each.
  std::vector<std::pair<Name, std::string>> models;
};

/// Leaves out the changes to any model that they would give a finding. Fails if the project has no such YAML.
std::expected<PropertyUpdate, std::string> update_properties(Analysis& analysis, PropertyRequest request,
                                                             const WhatIf& what_if);

}  // namespace headwater::ide
