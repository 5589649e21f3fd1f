#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "ide/rename.h"
#include "ide/usages.h"

namespace headwater::ide {

/// A place that keeps a rename from being made.
struct Obstacle {
  Location location;
  std::string why;  ///< It follows the place and a colon.
};
using Obstacles = std::vector<Obstacle>;

/// "cannot rename `amount`:", and a line for each line of a file that is in the way.
std::string refusal_text(std::string_view old_name, Obstacles obstacles);
/// For a use of the old name that the edits do not reach. `where` says what kind of text holds it.
Obstacle left_behind(const Location& use, std::string_view where);

/// In lower case.
using Words = std::set<std::string, std::less<>>;
/// Of the relations that store the column.
Words relation_names(const Usages& usages, const Analysis& analysis);

// Each of the rest adds the obstacles that it finds.

void find_packaged_edits(const Analysis& analysis, std::span<const TextEdit> edits, Obstacles& obstacles);
/// Where the new name is taken beside one of the usages.
void find_collisions(const Usages& usages, Name new_name, Obstacles& obstacles);

// These compare the project with itself after the edits.

/// The errors that the changes would bring, and the warnings about the old name.
void find_new_findings(const Analysis& before, const Analysis& after, const Changes& changes, Name old_name,
                       Obstacles& obstacles);
/// Where a name would mean something else than it does, or a result would change.
void find_changed_meanings(const Usages& usages, Name old_name, Analysis& after, Obstacles& obstacles);
/// Where the old name is left in text that is not analysed, and that may be about the renamed column: a hook,
/// a disabled model, a branch for another target.
void find_unanalysed_uses(const Usages& usages, Name old_name, Analysis& after, Obstacles& obstacles);

}  // namespace headwater::ide
