#include "jinja/source_map.h"

#include <algorithm>

namespace headwater::jinja {

SourceMap SourceMap::identity(const Location& source) {
  SourceMap map;
  map.source_ = source;
  map.size_ = source.span.size();
  map.pieces_.push_back({0, source.span, {}, 0, true, false});
  return map;
}

const SourceMap::Piece& SourceMap::piece_at(std::uint32_t offset) const {
  return *(std::ranges::upper_bound(pieces_, offset, {}, &Piece::begin) - 1);
}

std::uint32_t SourceMap::end_of(const Piece& piece) const {
  return &piece == &pieces_.back() ? size_ : (&piece + 1)->begin;
}

Origin SourceMap::origin_of(Span rendered) const {
  if (pieces_.empty()) return {{source_.file, {source_.span.begin, source_.span.begin}}};
  rendered = {std::min(rendered.begin, size_), std::min(rendered.end, size_)};
  const Piece& first = piece_at(rendered.begin);
  const Piece& last = rendered.empty() ? first : piece_at(rendered.end - 1);
  const auto part_of = [&](const Piece& piece, Span written, bool is_literal) -> Span {
    if (!is_literal) return written;
    return {written.begin + (std::max(rendered.begin, piece.begin) - piece.begin),
            written.begin + (std::min(rendered.end, end_of(piece)) - piece.begin)};
  };
  // A loop, or a block that was set earlier, can make the text run backwards through the template.
  const auto across = [](Span from, Span to) { return to.end > from.end ? from.to(to) : from; };

  Origin origin;
  origin.location = {source_.file, across(part_of(first, first.source, first.is_literal),
                                          part_of(last, last.source, last.is_literal))};
  origin.is_exact = &first == &last && first.is_literal;
  if (first.macro != 0) {
    const MacroFile& macro = macros_[first.macro - 1];
    Span span = part_of(first, first.in_macro, first.is_literal_in_macro);
    if (last.macro == first.macro)
      span = across(span, part_of(last, last.in_macro, last.is_literal_in_macro));
    origin.in_macro = {macro.file, span};
    origin.macro = macro.macro;
  }
  return origin;
}

std::optional<std::uint32_t> SourceMap::rendered_offset(std::uint32_t source_offset) const {
  for (const Piece& piece : pieces_) {
    if (!piece.is_literal || source_offset < piece.source.begin) continue;
    const std::uint32_t offset = piece.begin + (source_offset - piece.source.begin);
    if (offset < end_of(piece)) return offset;
  }
  return std::nullopt;
}

std::optional<Span> SourceMap::printed_by(std::uint32_t source_offset) const {
  const Piece* first = nullptr;
  for (const Piece& piece : pieces_) {
    if (piece.is_literal || !piece.source.contains(source_offset)) continue;
    if (first == nullptr || piece.source.size() < first->source.size()) first = &piece;
  }
  if (first == nullptr) return std::nullopt;
  const Piece* last = first;
  while (last != &pieces_.back() && first->source.contains((last + 1)->source)) ++last;
  return Span{first->begin, end_of(*last)};
}

}  // namespace headwater::jinja
