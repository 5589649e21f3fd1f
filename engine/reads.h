#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "base/hash.h"
#include "base/name.h"
#include "base/source_file.h"

namespace headwater::engine {

/// A question that a piece of work may ask about the rest of the project. Its answer is a fingerprint.
struct Key {
  enum class Kind : std::uint8_t {
    kSettings,     ///< The dialect and the settings of the rules.
    kText,         ///< The text of the file `name`.
    kCsvHeader,    ///< The first line of the data file `name`.
    kImported,     ///< The imported tables that are called `name`.
    kFunction,     ///< The project's functions that are called `name`.
    kSchema,       ///< The columns of the unit in the slot `number`.
    kFixedSchema,  ///< The same, if that unit is a table which needs no other; else 0.
    // The front end answers these two.
    kWholeProject,  ///< All that it knows. Work that asks this is slow, and waits for a pause in the typing.
    kFrontEnd,      ///< A question of its own, which `number` tells from its others.
  };

  Kind kind = Kind::kSettings;
  std::uint32_t number = 0;
  Name scope;
  Name name;

  std::size_t hash() const {
    return name.hash() + (3 * scope.hash()) + (std::size_t{number} << 3U) + std::to_underlying(kind);
  }
  friend bool operator==(const Key&, const Key&) = default;
};

/// Gives the answer that a key has now.
using Answers = std::function<Fingerprint(const Key&)>;

/// A question that was asked, and the answer that it got. A look-up that found nothing is a read too.
struct Read {
  Key key;
  Fingerprint answer = 0;
};

/// Records what one piece of work reads, each key once. The work must be a function of its own input and of
/// these reads: it is done again exactly when one of them changes.
class Reader {
 public:
  /// `answers` must outlive this. `own_file` is part of the work's input, and may be null.
  explicit Reader(const Answers& answers, const SourceFile* own_file = nullptr);

  Fingerprint read(const Key& key);
  /// For a result that points at the place, and so is outdated by any edit of its file.
  void read_place(const Location& place);

  /// In the order of their first use.
  const std::vector<Read>& reads() const { return reads_; }

 private:
  std::uint32_t& slot_of(const Key& key);

  const Answers& answers_;
  const SourceFile* own_file_;
  const SourceFile* last_file_ = nullptr;
  std::vector<Read> reads_;
  std::vector<std::uint32_t> slots_;  ///< A hash table of positions in `reads_`, plus one.
};

}  // namespace headwater::engine
