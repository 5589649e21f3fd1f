#include "base/unknown.h"

#include <array>

namespace headwater {
namespace {

constexpr std::string_view kHolePrefix = "\xEF\xB7";
constexpr unsigned kFirstHoleByte = 0x90;

}  // namespace

std::string_view reason_name(UnknownReason reason) {
  static constexpr std::array<std::string_view, kUnknownReasonCount> kNames = {
      "undeclared-source", "warehouse-call",    "unset-variable", "missing-package",
      "unknown-function",  "unknown-type-name", "earlier-error",  "unsupported"};
  return kNames.at(static_cast<std::size_t>(reason));
}

std::string hole_text(UnknownReason reason) {
  return std::string(kHolePrefix) + static_cast<char>(kFirstHoleByte + static_cast<unsigned>(reason));
}

std::optional<UnknownReason> hole_at(std::string_view text) {
  if (text.size() < kHoleBytes || !text.starts_with(kHolePrefix)) return std::nullopt;
  const unsigned index = static_cast<unsigned char>(text[kHolePrefix.size()]) - kFirstHoleByte;
  return index < kUnknownReasonCount ? std::optional(static_cast<UnknownReason>(index)) : std::nullopt;
}

std::size_t find_hole(std::string_view text, std::size_t from) {
  std::size_t offset = text.find(kHolePrefix, from);
  while (offset != std::string_view::npos && !hole_at(text.substr(offset)))
    offset = text.find(kHolePrefix, offset + 1);
  return offset;
}

std::string with_visible_holes(std::string_view text) {
  std::string result;
  for (std::size_t hole = find_hole(text); hole != std::string_view::npos; hole = find_hole(text)) {
    result.append(text.substr(0, hole)).append(kVisibleHole);
    text.remove_prefix(hole + kHoleBytes);
  }
  return result.append(text);
}

}  // namespace headwater
