#include "engine/ledger.h"

#include <algorithm>
#include <atomic>

namespace headwater::engine {

std::optional<std::vector<Ledger::Position>> Ledger::align(std::vector<Job> jobs) {
  ++round_;
  std::optional<std::vector<Position>> earlier;
  if (!std::ranges::equal(jobs, jobs_, {}, &Job::identity, &Job::identity)) {
    earlier = earlier_positions(jobs);
    assign_slots(*earlier);
    rearrange(jobs_, earlier);
    rearrange(states_, earlier);
    rearrange(reads_, earlier);
    rearrange(has_new_keys_, earlier);
    rearrange(stamps_, earlier);
  }
  for (Position job = 0; job < jobs.size(); ++job) {
    const bool is_new = earlier && (*earlier)[job] == kNone;
    if (is_new || jobs[job].version != jobs_[job].version) states_[job] = State::kOutdated;
  }
  jobs_ = std::move(jobs);
  return earlier;
}

std::vector<Ledger::Position> Ledger::earlier_positions(std::span<const Job> jobs) const {
  // An edit mostly changes one stretch of the list, so only that takes a hash table.
  std::vector<Position> earlier(jobs.size(), kNone);
  Position first = 0;
  auto end = static_cast<Position>(jobs.size());
  auto earlier_end = static_cast<Position>(jobs_.size());
  for (; first < std::min(end, earlier_end) && jobs[first].identity == jobs_[first].identity; ++first)
    earlier[first] = first;
  while (first < std::min(end, earlier_end) && jobs[end - 1].identity == jobs_[earlier_end - 1].identity)
    earlier[--end] = --earlier_end;

  std::unordered_map<Fingerprint, Position> known;
  for (Position job = first; job < earlier_end; ++job) known.emplace(jobs_[job].identity, job);
  for (Position job = first; job < end && !known.empty(); ++job) {
    if (const auto found = known.extract(jobs[job].identity)) earlier[job] = found.mapped();
  }
  return earlier;
}

void Ledger::assign_slots(std::span<const Position> earlier) {
  std::vector<std::uint32_t> slots(earlier.size());
  positions_.assign(std::max(positions_.size(), earlier.size()), kNone);
  for (Position job = 0; job < earlier.size(); ++job) {
    if (earlier[job] != kNone) positions_[slots[job] = slots_[earlier[job]]] = job;
  }
  std::uint32_t free = 0;
  for (Position job = 0; job < earlier.size(); ++job) {
    if (earlier[job] != kNone) continue;
    while (positions_[free] != kNone) ++free;
    positions_[slots[job] = free] = job;
  }
  slots_ = std::move(slots);
}

void Ledger::review(const Answers& answers, std::optional<Key::Kind> announced) {
  for (Position job = 0; job < states_.size(); ++job) {
    if (std::exchange(has_new_keys_[job], 0) != 0) add_to_index(job);
  }
  for (Readers& readers : index_) {
    if (readers.key.kind == announced) continue;
    if (const Fingerprint now = answers(readers.key); std::exchange(readers.answer, now) != now)
      mark(readers);
  }
}

void Ledger::announce(const Key& key, Fingerprint answer,
                      const std::function<bool(Position)>& is_yet_to_run) {
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return;
  index_[found->second].answer = answer;
  mark(index_[found->second], is_yet_to_run);
}

void Ledger::add_to_index(Position job) {
  for (const Read& read : reads_[job]) {
    const auto [entry, is_new] = by_key_.try_emplace(read.key, index_.size());
    Readers& readers = is_new ? index_.emplace_back(read.key, read.answer) : index_[entry->second];
    const auto place = std::ranges::lower_bound(readers.slots, slots_[job]);
    if (place == readers.slots.end() || *place != slots_[job]) readers.slots.insert(place, slots_[job]);
  }
}

void Ledger::mark(const Readers& readers, const std::function<bool(Position)>& is_wanted) {
  for (const std::uint32_t slot : readers.slots) {
    const Position job = positions_[slot];
    if (job == kNone || (is_wanted && !is_wanted(job))) continue;
    // Two parents may mark one child at the same time.
    const std::atomic_ref state(states_[job]);
    if (state.load(std::memory_order_relaxed) == State::kHolds)
      state.store(State::kSuspect, std::memory_order_relaxed);
  }
}

std::vector<Ledger::Position> Ledger::marked() const {
  std::vector<Position> jobs;
  for (Position job = 0; job < states_.size(); ++job) {
    if (is_marked(job)) jobs.push_back(job);
  }
  return jobs;
}

bool Ledger::has_marks() const {
  return std::ranges::any_of(states_, [](State state) { return state != State::kHolds; });
}

bool Ledger::has_read(Position job, Key::Kind kind) const {
  return std::ranges::any_of(reads_[job], [&](const Read& read) { return read.key.kind == kind; });
}

bool Ledger::confirm(Position job, const Answers& answers) {
  const auto holds = [&](const Read& read) { return answers(read.key) == read.answer; };
  if (is_outdated(job) || !std::ranges::all_of(reads_[job], holds)) return false;
  states_[job] = State::kHolds;
  return true;
}

void Ledger::record(Position job, std::span<const Read> reads) {
  if (!std::ranges::equal(reads_[job], reads, {}, &Read::key, &Read::key)) has_new_keys_[job] = 1;
  reads_[job].assign(reads.begin(), reads.end());
  stamps_[job] = round_;
  states_[job] = State::kHolds;
}

}  // namespace headwater::engine
