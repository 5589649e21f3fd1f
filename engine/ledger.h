#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/reads.h"

namespace headwater::engine {

/// A piece of work whose result is kept from one analysis to the next.
struct Job {
  /// Tells it from the others while they come and go. Two may share one, which only costs time.
  Fingerprint identity = 0;
  /// Of its own input. All else that the result depends on is read through a `Reader`.
  Fingerprint version = 0;
};

/// Decides which kept results still hold. It has the reads of each job, and an index from each key back to
/// the jobs that read it. A job is *marked* when its version or one of its answers changes, and stays so
/// until it is done again or found to hold after all. So putting work off takes no record of its own.
///
/// A job is known by its position in the last list given to `align`. Between `review` and the next `align`,
/// threads may work on different jobs at once.
class Ledger {
 public:
  using Position = std::uint32_t;
  static constexpr Position kNone = std::numeric_limits<Position>::max();

  /// Takes the jobs of a new analysis, and marks those that are new or have another version. `results` is by
  /// position, and is rearranged to match; a new job gets an empty one.
  template <typename Result>
  void align(std::vector<Job> jobs, std::vector<Result>& results) {
    rearrange(results, align(std::move(jobs)));
  }

  /// Asks each key that a job has read once, and marks its readers if the answer has changed.
  /// It passes over the keys of a kind whose every change is announced.
  void review(const Answers& answers, std::optional<Key::Kind> announced = std::nullopt);

  /// For an answer that changes while jobs run. It marks those of the readers that are `is_yet_to_run`.
  void announce(const Key& key, Fingerprint answer, const std::function<bool(Position)>& is_yet_to_run);

  std::vector<Position> marked() const;
  bool has_marks() const;
  bool is_marked(Position job) const { return states_[job] >= State::kSuspect; }
  /// Whether it is marked for its own input.
  bool is_outdated(Position job) const { return states_[job] == State::kOutdated; }
  bool has_read(Position job, Key::Kind kind) const;

  /// Takes the mark off a job if each of its reads has the recorded answer, as after an edit that was undone.
  bool confirm(Position job, const Answers& answers);
  /// Takes the mark off a job that has been done again.
  void record(Position job, std::span<const Read> reads);

  /// Changes whenever the job is done again, so that it can go into the version of one that uses its result.
  Fingerprint stamp(Position job) const { return jobs_[job].identity + stamps_[job]; }

  /// A job keeps its slot while its position shifts. The slot of one that is gone may be given to another.
  std::uint32_t slot_of(Position job) const { return slots_[job]; }
  /// `kNone` for a slot that is free.
  Position in_slot(std::uint32_t slot) const { return positions_[slot]; }

 private:
  enum class State : std::uint8_t { kHolds, kSuspect, kOutdated };

  /// The jobs that have asked, by slot and sorted. Some may no longer ask, and are then marked in vain.
  struct Readers {
    Key key;
    Fingerprint answer = 0;
    std::vector<std::uint32_t> slots;
  };

  struct KeyHash {
    std::size_t operator()(const Key& key) const { return key.hash(); }
  };

  /// Gives the earlier position of each job, or nothing if all are where they were.
  std::optional<std::vector<Position>> align(std::vector<Job> jobs);
  std::vector<Position> earlier_positions(std::span<const Job> jobs) const;
  void assign_slots(std::span<const Position> earlier);
  void add_to_index(Position job);
  void mark(const Readers& readers, const std::function<bool(Position)>& is_wanted = {});

  template <typename Item>
  static void rearrange(std::vector<Item>& items, const std::optional<std::vector<Position>>& earlier) {
    if (!earlier) return;
    std::vector<Item> moved(earlier->size());
    for (std::size_t index = 0; index < moved.size(); ++index) {
      if ((*earlier)[index] != kNone) moved[index] = std::move(items[(*earlier)[index]]);
    }
    items = std::move(moved);
  }

  // By position.
  std::vector<Job> jobs_;
  std::vector<State> states_;
  std::vector<std::vector<Read>> reads_;
  /// Set for a job with keys that are not in the index. That is only made for a second analysis, which most
  /// runs never have.
  std::vector<char> has_new_keys_;
  std::vector<std::uint32_t> stamps_;
  std::vector<std::uint32_t> slots_;

  std::vector<Position> positions_;  ///< By slot.
  std::vector<Readers> index_;
  std::unordered_map<Key, std::uint32_t, KeyHash> by_key_;
  std::uint32_t round_ = 0;
};

}  // namespace headwater::engine
