#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/dbt/vocabulary.h"
#include "ide/analysis.h"
#include "ide/rename_checks.h"

namespace headwater::dbt {

using ide::Words;

/// What can be told of a piece of a dbt project from its words alone: a node's code, a macro, a fixture or a
/// part of a YAML file. It errs on the side of too much, since it only ever leads to a refusal.
struct LooseText {
  std::string relation;  ///< The name that a `ref` to it has, if it makes a relation.
  std::string callable;  ///< The name that it is called by, if it is a macro, a generic test or a fixture.
  Words mentions;        ///< The relations that it may read.
  Words calls;           ///< The macros, generic tests and fixtures that it may use.
  std::vector<Location> uses;  ///< Where it holds the column's name.
};

/// Reads SQL with Jinja in it. What a rendering of `analysed` printed is analysed, and does not count.
LooseText read_template(const Location& text, SqlLanguage language, Name column,
                        const engine::Inspection* analysed);
/// Reads text of any other kind.
LooseText read_words(const Location& text, Name column);

/// Each mapping that speaks of a relation, with all that lies within it. It passes over the unit tests and
/// semantic models that have one of the `analysed` names.
std::vector<LooseText> read_yaml(const SourceFilePtr& file, Name column, const Words& analysed);
/// Reads a node's config, wherever that was set. `place` stands for all of it.
LooseText read_config(const Json& config, const Location& place, Name column);

}  // namespace headwater::dbt
