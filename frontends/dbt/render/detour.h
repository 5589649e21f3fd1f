#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/name.h"
#include "base/source_file.h"
#include "jinja/route.h"
#include "jinja/value.h"

namespace headwater::dbt {

struct Rendered;

/// A value that a run could be given, in place of the one that this run has.
struct Setting {
  Name owner;  ///< `var`, `env_var`, `target` or `flags`.
  std::string key;
  /// It holds a hole where any value would do but those that the template names.
  jinja::Value value;
};

/// An arm of an `if` that this run does not take, and that other settings would.
struct UntakenArm {
  std::vector<Setting> settings;
  Location condition;
  bool holds = true;  ///< False for an `else`, whose `condition` is the last one before it.
  Span text;          ///< In the same file.
};

/// How one more rendering of a node departs from the one that stands for this run.
struct Detour {
  std::shared_ptr<const Rendered> original;
  jinja::Route* route = nullptr;
  std::span<const Setting> settings;
};

/// What the global `name` is under those settings, given what it is without them.
jinja::Value with_settings(Name name, jinja::Value global, std::span<const Setting> settings);

}  // namespace headwater::dbt
