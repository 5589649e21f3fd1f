#include "base/name.h"

#include <array>
#include <mutex>
#include <utility>
#include <vector>

#include "base/arena.h"
#include "base/hash.h"
#include "base/text.h"

namespace headwater {
namespace {

/// A share of all names, with open addressing. The spellings of a name are in the same share.
class NameTable {
 public:
  const Name::Entry* intern(std::string_view text, std::string_view in_lower_case) {
    const std::scoped_lock lock(mutex_);
    Name::Entry* const written = entry_for(text);
    if (written->lower != nullptr) return written;
    Name::Entry* const lower = entry_for(in_lower_case);
    Name::Entry* const upper = entry_for(to_upper(text));
    // Other threads may be reading the entries that existed, so only new ones are written to.
    for (Name::Entry* entry : {lower, upper, written}) {
      if (entry->lower == nullptr) *entry = {entry->text, entry->hash, lower, upper};
    }
    return written;
  }

 private:
  struct Slot {
    Fingerprint hash = 0;
    Name::Entry* entry = nullptr;
  };

  /// The one that holds the text, or else the empty one where it belongs.
  Slot& slot_for(Fingerprint hash, std::string_view text) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.entry == nullptr || (slot.hash == hash && slot.entry->text == text)) return slot;
    }
  }

  Name::Entry* entry_for(std::string_view text) {
    if (2 * size_ >= slots_.size()) {
      for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
        if (old.entry != nullptr) slot_for(old.hash, old.entry->text) = old;
      }
    }
    const Fingerprint hash = fingerprint_of(text);
    Slot& slot = slot_for(hash, text);
    if (slot.entry == nullptr) {
      slot = {hash, arena_.make(Name::Entry{arena_.copy(text), hash})};
      ++size_;
    }
    return slot.entry;
  }

  std::mutex mutex_;
  Arena arena_;
  std::vector<Slot> slots_ = std::vector<Slot>(256);  ///< Their number is a power of two.
  std::size_t size_ = 0;
};

const Name::Entry* intern(std::string_view text) {
  // Never destroyed, so that names stay valid while the program exits.
  static auto& tables = *new std::array<NameTable, 16>;
  const std::string lower = to_lower(text);
  // The low bits choose a slot.
  return tables[(fingerprint_of(lower) >> 32U) % tables.size()].intern(text, lower);
}

constexpr std::size_t kRecentNames = 1U << 14U;

}  // namespace

Name::Name(std::string_view text) {
  if (text.empty()) return;
  // Each thread remembers recent names, so a table's lock is rarely taken.
  thread_local std::array<const Entry*, kRecentNames> recent{};
  const Entry*& slot = recent[fingerprint_of(text) % kRecentNames];
  if (slot == nullptr || slot->text != text) slot = intern(text);
  entry_ = slot;
}

}  // namespace headwater
