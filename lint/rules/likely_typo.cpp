#include <algorithm>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "base/format.h"
#include "base/source_map.h"
#include "base/text.h"
#include "lint/registry.h"
#include "lint/relations.h"
#include "lint/vocabulary.h"
#include "semantic/bound_statement.h"

namespace headwater::lint::likely_typo {
namespace {

using lineage::Relation;
using semantic::UnverifiedRead;

constexpr Rule kRule{"likely-typo", Severity::kWarning};

constexpr std::size_t kShortestName = 4;
constexpr std::size_t kLongestName = 128;
/// A shorter word has too many neighbours that are words too.
constexpr std::size_t kShortestLongWord = 6;

/// The first unverified read of a name.
struct Sighting {
  const UnverifiedRead* read = nullptr;
  const lineage::Feed* feed = nullptr;
  std::size_t reader = 0;
  bool is_alone = true;  ///< Nothing else in the project vouches for the name.

  Origin origin() const { return feed->map->origin_of(read->span); }
};

struct Guess {
  std::string meant;
  std::string evidence;
  Name defined_in;  ///< The relation that lists it, if one does.
};

/// A loop or a second rendering reads the same text again.
bool is_same_text(const Sighting& one, const Sighting& other) {
  return one.reader == other.reader && one.origin().location.span == other.origin().location.span;
}

class Detective {
 public:
  explicit Detective(const Relations& relations) : relations_(relations) {
    for (std::size_t reader = 0; reader < relations.all.size(); ++reader) {
      for (const lineage::Feed& feed : relations.all[reader]->feeds) {
        if (!feed.map) continue;
        for (const UnverifiedRead& read : feed.statement->unverified_reads) note({&read, &feed, reader});
      }
    }
    for (const lineage::RelationPtr& relation : relations.all) learn(*relation);
  }

  void report() const {
    for (const auto& [name, sighting] : sightings_) {
      const std::size_t size = name.text().size();
      if (!sighting.is_alone || !relations_.selected[sighting.reader] || size < kShortestName ||
          size > kLongestName)
        continue;
      const std::optional<Guess> guess = guess_for(*sighting.read);
      if (!guess) continue;
      // A name that a template puts together is no slip of the hand.
      const Origin origin = sighting.origin();
      if (!origin.is_exact) continue;
      Finding& finding = relations_.findings.emplace_back(
          Diagnostic{.rule = kRule,
                     .location = origin.location,
                     .message = formatted("`{}` may be a misspelling of `{}`", name.text(), guess->meant),
                     .help = formatted("this is a guess: {}", guess->evidence)});
      if (!guess->defined_in.empty()) {
        finding.upstream_notes.push_back({.message = formatted("`{}` is defined here", guess->meant),
                                          .relation = guess->defined_in,
                                          .column = Name(guess->meant)});
      }
    }
  }

 private:
  void note(const Sighting& sighting) {
    const Name name = sighting.read->name;
    const auto [first, is_new] = sightings_.try_emplace(name, sighting);
    if (is_new) vocabulary_.add(name);
    if (!is_new && first->second.is_alone) first->second.is_alone = is_same_text(first->second, sighting);
    if (sighting.read->alias == name) first->second.is_alone = false;
    if (!sighting.read->alias.empty()) vocabulary_.add(sighting.read->alias);
    if (!sighting.read->relation.empty()) read_from_[sighting.read->relation].insert(name);
  }

  void learn(const Relation& relation) {
    const auto vouch = [&](Name name) {
      vocabulary_.add(name);
      if (const auto found = sightings_.find(name); found != sightings_.end()) found->second.is_alone = false;
    };
    if (!relation.is_declared) vocabulary_.add(relation.name.lower());
    for (const lineage::ColumnNote& note : relation.notes) vouch(note.column.lower());
    if (!relation.schema) return;
    // A query may have its column from the very slip.
    for (const semantic::Column& column : relation.schema->columns)
      relation.feeds.empty() ? vouch(column.name.lower()) : vocabulary_.add(column.name.lower());
  }

  bool is_rare(std::string_view word) const { return vocabulary_.uses_of(word) <= 1; }

  /// Of the rarest word that `name` has and `other` lacks.
  std::size_t least_uses(std::string_view name, std::string_view other) const {
    std::optional<std::size_t> least;
    for (const std::string_view word : words_only_in(name, other))
      least = std::min(least.value_or(SIZE_MAX), vocabulary_.uses_of(word));
    return least.value_or(0);
  }

  /// For a name that has a reason to be the one that was meant.
  bool is_slip_for(std::string_view written, std::string_view meant, std::size_t shortest_word) const {
    const Slip slip = slip_between(written, meant);
    // Where the written words are the commoner ones, the slip is sooner in the other name.
    if (slip == Slip::kNone || least_uses(written, meant) > least_uses(meant, written)) return false;
    if (slip == Slip::kSwap) return true;
    const std::vector<std::string_view> kept = words_in(meant);
    return std::ranges::any_of(words_in(written), [&](std::string_view word) {
      return word.size() >= shortest_word && is_rare(word) && !std::ranges::contains(kept, word);
    });
  }

  std::optional<Guess> guess_for(const UnverifiedRead& read) const {
    return from_listed_columns(read)
        .or_else([&] { return from_other_reads(read); })
        .or_else([&] { return from_alias(read); })
        .or_else([&] { return from_swapped_letters(read.name.text()); })
        .or_else([&] { return from_common_words(read.name.text()); });
  }

  std::optional<Guess> from_listed_columns(const UnverifiedRead& read) const {
    const Relation* const table = relations_.find(read.relation);
    if (table == nullptr || !table->schema) return std::nullopt;
    const std::vector<semantic::Column>& columns = table->schema->columns;
    // Who has typed every column has most likely listed them all.
    const bool is_typed = std::ranges::all_of(columns, &semantic::Type::is_known, &semantic::Column::type);
    for (const semantic::Column& column : columns) {
      const std::string_view meant = column.name.lower().text();
      if (!is_slip_for(read.name.text(), meant, is_typed ? 2 : kShortestName)) continue;
      return Guess{std::string(meant),
                   formatted("`{}` has that among its {} {}", table->name.text(),
                             is_typed ? "typed" : "known", columns.size() == 1 ? "column" : "columns"),
                   table->id};
    }
    return std::nullopt;
  }

  std::optional<Guess> from_other_reads(const UnverifiedRead& read) const {
    const Relation* const table = relations_.find(read.relation);
    if (table == nullptr) return std::nullopt;
    std::optional<Name> meant;
    for (const Name other : read_from_.at(read.relation)) {
      const bool is_fit =
          is_slip_for(read.name.text(), other.text(), kShortestName) && is_likelier(other, read.name);
      if (is_fit && (!meant || other < *meant)) meant = other;
    }
    if (!meant) return std::nullopt;
    return Guess{meant->str(), formatted("the project reads that from `{}` elsewhere, and this only here",
                                         table->name.text())};
  }

  /// Of two names that are each read once, one has to be made of commoner words.
  bool is_likelier(Name meant, Name written) const {
    const auto rare_words = [&](Name name) {
      return std::ranges::count_if(words_in(name.text()),
                                   [&](std::string_view word) { return is_rare(word); });
    };
    return !sightings_.at(meant).is_alone || rare_words(meant) < rare_words(written);
  }

  /// `creaetddate as created_date`: the alias may have other underscores, or be only a part of the name.
  std::optional<Guess> from_alias(const UnverifiedRead& read) const {
    if (read.alias.empty()) return std::nullopt;
    const std::string evidence = formatted("its alias is `{}`", read.alias.text());
    if (is_slip_for(read.name.text(), read.alias.text(), kShortestName))
      return Guess{read.alias.str(), evidence};
    const auto score = [words = words_in(read.alias.text())](std::string_view name) {
      std::size_t letters = 0;
      for (const std::string_view word : words)
        letters += word.size() > 1 && name.contains(word) ? word.size() : 0;
      return letters;
    };
    std::optional<Guess> best;
    std::size_t most = score(read.name.text()) + kShortestName - 1;
    for_each_swap(read.name.text(), [&](const std::string& meant) {
      if (score(meant) <= most || strange_words(read.name.text(), meant).empty()) return;
      most = score(meant);
      best = Guess{meant, evidence};
    });
    return best;
  }

  static void for_each_swap(std::string_view name, const auto& visit) {
    std::string swapped(name);
    for (std::size_t at = 0; at + 1 < name.size(); ++at) {
      std::swap(swapped[at], swapped[at + 1]);
      if (slip_between(name, swapped) == Slip::kSwap) visit(swapped);
      std::swap(swapped[at], swapped[at + 1]);
    }
  }

  static std::vector<std::string_view> words_only_in(std::string_view name, std::string_view other) {
    std::vector<std::string_view> words = words_in(name);
    std::erase_if(
        words, [kept = words_in(other)](std::string_view word) { return std::ranges::contains(kept, word); });
    return words;
  }

  /// The words that the slip would have made, and that nothing else in the project has.
  std::vector<std::string_view> strange_words(std::string_view written, std::string_view meant) const {
    std::vector<std::string_view> words = words_only_in(written, meant);
    std::erase_if(words,
                  [&](std::string_view word) { return !is_rare(word) || vocabulary_.is_compound(word); });
    return words;
  }

  std::optional<Guess> from_swapped_letters(std::string_view name) const {
    if (std::ranges::none_of(words_in(name), [&](std::string_view word) { return is_rare(word); }))
      return std::nullopt;
    const auto is_familiar = [&](std::string_view word) {
      return word.size() > 1 && (vocabulary_.uses_of(word) >= (word.size() < kShortestName ? 5 : 1) ||
                                 vocabulary_.is_pair(word));
    };
    std::optional<Guess> best;
    for_each_swap(name, [&](const std::string& meant) {
      const bool is_used = vocabulary_.has(meant);
      const std::vector<std::string_view> mended = words_only_in(meant, name);
      std::size_t letters = 0;
      for (const std::string_view word : mended) letters += word.size();
      if (!is_used && (best || letters < kShortestName || !std::ranges::all_of(mended, is_familiar))) return;
      if (const std::vector<std::string_view> strange = strange_words(name, meant); !strange.empty())
        best = Guess{meant, unheard_of(strange.front(), is_used ? meant : mended.front())};
    });
    return best;
  }

  std::optional<Guess> from_common_words(std::string_view name) const {
    for (const std::string_view word : words_in(name)) {
      if (word.size() < kShortestLongWord || !is_rare(word)) continue;
      for (const std::string_view common : vocabulary_.words_like(word)) {
        if (slip_between(word, common) != Slip::kLetter || vocabulary_.uses_of(common) < 3) continue;
        std::string meant(name);
        meant.replace(static_cast<std::size_t>(word.data() - name.data()), word.size(), common);
        if (vocabulary_.has(meant) && !vocabulary_.is_compound(word))
          return Guess{meant, unheard_of(word, meant)};
      }
    }
    return std::nullopt;
  }

  std::string unheard_of(std::string_view word, std::string_view known) const {
    const bool is_used = vocabulary_.has(known) || vocabulary_.uses_of(known) > 0;
    return formatted("the project has `{}` nowhere else, and does use {}`{}`", word,
                     is_used ? "" : "the words of ", known);
  }

  const Relations& relations_;
  Vocabulary vocabulary_;
  std::unordered_map<Name, Sighting> sightings_;
  std::unordered_map<Name, std::unordered_set<Name>> read_from_;  ///< By relation.
};

bool has_unverified_read(const lineage::RelationPtr& relation) {
  return std::ranges::any_of(
      relation->feeds, [](const lineage::Feed& feed) { return !feed.statement->unverified_reads.empty(); });
}

void check_rule(const Relations& relations) {
  if (std::ranges::none_of(relations.all, has_unverified_read)) return;
  // It learns every name of the project, which takes longer than all else that a keystroke needs.
  if (relations.put_off != nullptr) {
    *relations.put_off = true;
    return;
  }
  Detective(relations).report();
}

const Registration kRegistration({
    .rule = kRule,
    .page =
        {Topic::kMetadata,
         "A name that cannot be verified is one slip from a likelier one.",
         R"(A table whose columns are not all known may have any column, so this is a guess, and never an error. The name is written once in the
project, and no YAML lists it. The finding says what the guess rests on: a known column of that table, what the project reads from it elsewhere,
the item's own alias, or a word that occurs nowhere else. If the table really has the name, list it in YAML or [import the sources](sources.md).)",
         {R"(# models/sources.yml
sources: [{name: raw, tables: [{name: orders}]}])",
          R"(-- models/amounts.sql
select amuont as amount from {{ source('raw', 'orders') }})"},
         {R"(-- models/amounts.sql
select amount from {{ source('raw', 'orders') }})"}},
    .check = &check_rule,
});

}  // namespace
}  // namespace headwater::lint::likely_typo
