#include "semantic/bind/relation.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include "base/text.h"

namespace headwater::semantic {

std::optional<Name> StarPass::source_of(Name output) const {
  if (!prefix.empty() || !suffix.empty()) {
    const std::string_view folded = output.lower().text();
    const std::size_t added = prefix.text().size() + suffix.text().size();
    if (folded.size() <= added || !folded.starts_with(prefix.lower().text()) ||
        !folded.ends_with(suffix.lower().text())) {
      return std::nullopt;
    }
    output = Name(output.text().substr(prefix.text().size(), folded.size() - added));
  }
  if (std::ranges::find(except, output.lower()) != except.end()) return std::nullopt;
  return output;
}

namespace binder {

void ColumnList::add(const Slot& slot) {
  has_repeats_ = has_repeats_ || find(slot.name) != kEnd;
  slots_.push_back(slot);
  previous_.push_back(kEnd);
  if (slots_.size() <= buckets_.size()) {
    link(slots_.size() - 1);
    return;
  }
  buckets_.assign(std::bit_ceil(std::max<std::size_t>(slots_.capacity(), 8) * 2), kEnd);
  for (std::size_t index = 0; index < slots_.size(); ++index) link(index);
}

void ColumnList::link(std::size_t index) {
  previous_[index] =
      std::exchange(buckets_[slots_[index].name.lower().hash() & (buckets_.size() - 1)], index);
}

std::size_t ColumnList::search(std::size_t from, Name key) const {
  while (from != kEnd && slots_[from].name.lower() != key) from = previous_[from];
  return from;
}

std::size_t ColumnList::find(Name name) const {
  if (buckets_.empty()) return kEnd;
  const Name key = name.lower();
  return search(buckets_[key.hash() & (buckets_.size() - 1)], key);
}

std::size_t ColumnList::find_before(std::size_t index) const {
  return search(previous_[index], slots_[index].name.lower());
}

void OpenPart::exclude(Name name) {
  if (const std::optional<Name> source = pass.source_of(name)) pass.except.push_back(source->lower());
}

const ColumnList& Relation::no_columns() {
  static const ColumnList none;
  return none;
}

std::optional<UnknownReason> why_open(std::span<const OpenPart> parts) {
  const auto part = std::ranges::find_if(parts, &OpenPart::opens);
  return part == parts.end() ? std::nullopt : std::optional(part->reason);
}

bool adds_none(std::span<const OpenPart> parts) {
  return std::ranges::all_of(parts,
                             [](const OpenPart& part) { return part.kind == OpenPart::Kind::kGuesses; });
}

Value Relation::value_at(std::size_t index) const {
  const Slot& slot = (*columns)[index];
  Value value = value_of(slot, star.empty() ? slot.item : star);
  if (star.empty()) value.operand = slot.operand;
  return value;
}

Value value_of(const Slot& slot, Span span) {
  return {.operand = {.type = slot.type(), .form = Operand::Form::kColumn, .text = slot.name.text()},
          .span = span,
          .flow = slot.flow,
          .fingerprints = {slot.name.lower().hash(), slot.meaning},
          .place = slot.place,
          .step = slot.step,
          .name = slot.name};
}

Relation unknown_relation(UnknownReason reason, FlowId flow) {
  return {.parts = {{.reason = reason, .flow = flow}}};
}

void merge_parts(std::vector<OpenPart>& parts) {
  if (parts.size() < 2) return;
  std::vector<OpenPart> merged;
  std::unordered_map<Fingerprint, std::size_t> positions;
  for (OpenPart& part : parts) {
    Fingerprint key = combine(static_cast<Fingerprint>(part.kind), static_cast<Fingerprint>(part.flow));
    for (const Name name : {part.pass.relation, part.pass.prefix, part.pass.suffix})
      key = combine(key, name.hash());
    key = combine(key, std::hash<const ColumnList*>()(part.guesses));
    const auto [entry, added] = positions.try_emplace(key, merged.size());
    if (added) {
      merged.push_back(std::move(part));
      continue;
    }
    StarPass& pass = merged[entry->second].pass;
    pass.certain = pass.certain || part.pass.certain;
    const std::vector<Name>& others = part.pass.except;
    std::erase_if(pass.except, [&](Name name) { return std::ranges::find(others, name) == others.end(); });
  }
  parts = std::move(merged);
}

}  // namespace binder
}  // namespace headwater::semantic
