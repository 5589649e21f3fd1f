#pragma once

#include <vector>

#include "engine/allowance.h"
#include "engine/collect_relation.h"
#include "engine/front_end.h"
#include "engine/options.h"
#include "engine/stopwatch.h"

namespace headwater::engine {

/// All that the engine knows of a project. The results themselves never change.
struct Results {
  LoadedProjectPtr project;
  Outlines outlines = std::make_shared<const std::vector<OutlinePtr>>();
  PlanPtr plan;
  std::vector<UnitResultPtr> units;
  std::vector<RelationResultPtr> relations;
};

/// What one analysis works with.
struct Round {
  project::FileCache& files;
  Budget& budget;
  Progress& progress;
  Stopwatch& stopwatch;
  bool derives = false;  ///< The same in every round.
  bool is_last = false;  ///< No round follows, and nothing will ask for the SQL of the results.
};

/// Does the work of one front end in three stages: it outlines each input, analyses each unit after those
/// that it waits for, and collects each relation. It keeps the results, and does only the jobs that are
/// marked.
class Scheduler {
 public:
  /// False if it was stopped while catching up, in which case its results are not whole until the next run.
  /// After an exception, the scheduler is of no use.
  bool run(LoadedProjectPtr project, const Round& round);

  /// Whether nothing is put off.
  bool is_finished() const {
    return !outlines_.has_marks() && !units_.has_marks() && !relations_.has_marks();
  }
  /// The ids of the relations whose SQL the last run had to analyse.
  std::vector<Name> analyzed() const;
  const Results& results() const { return results_; }
  const TaskGraph& graph() const { return graph_; }
  /// By relation.
  const Groups& units_of() const { return units_of_; }

 private:
  void outline_inputs(const Round& round);
  void link();
  void analyze_units(const Round& round);
  /// Whether its result is needed whatever the allowance.
  bool is_urgent(UnitIndex unit) const;
  void analyze_if_due(UnitIndex unit, const Answers& answers, const Round& round);
  void collect_relations(const Round& round);
  bool may_wait(RelationIndex relation, const Budget& budget) const;

  Fingerprint answer(const Key& key, project::FileCache& files) const;
  /// Whether its columns are there for any unit to read, before the others are analysed.
  bool is_fixed(UnitIndex unit) const;
  Key schema_key(Key::Kind kind, UnitIndex unit) const;

  Results results_;
  Fingerprint settings_ = 0;
  TaskGraph graph_;
  Groups units_of_;
  Ledger outlines_;
  Ledger units_;
  Ledger relations_;

  // Of the current run. They hold chars, since threads write them.
  std::vector<char> is_edited_;     ///< By input.
  std::vector<char> was_analyzed_;  ///< By unit.
};

}  // namespace headwater::engine
