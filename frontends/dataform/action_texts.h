#pragma once

#include <vector>

#include "frontends/actions/text_builder.h"
#include "frontends/dataform/compilation.h"

namespace headwater::dataform {

/// The SQL of an action in one state of its table.
struct ActionTexts {
  engine::RenderingPtr query;                    ///< Of an operation, all of its statements.
  std::vector<engine::RenderingPtr> operations;  ///< Those that run before and after it.
  engine::RenderingPtr where;                    ///< Null unless it filters the rows of an incremental run.
};

/// `state` is one of the action's, as `host.compile` gives it. `place` is where the action is defined, and
/// `runs` are the `literal_runs` of its file if that is JavaScript.
ActionTexts texts_of(const CompiledFile& compiled, const project::Json& state, Span place,
                     std::span<const Span> runs, bool is_operation);

}  // namespace headwater::dataform
