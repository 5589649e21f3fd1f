#include "frontends/actions/text_builder.h"

namespace headwater::actions {

/// A piece that goes on from the last joins it, so that a span over both is still exact.
void TextBuilder::copy(Span span) {
  if (span.empty()) return;
  if (!last_.is_literal || last_.span.end != span.begin)
    map_.add(static_cast<std::uint32_t>(text_.size()), {span, true});
  last_ = {span, true};
  text_ += span.in(file_->text());
}

void TextBuilder::print(std::string_view text, Span cause) {
  if (text.empty()) return;
  if (text_.empty() || last_.is_literal || last_.span != cause)
    map_.add(static_cast<std::uint32_t>(text_.size()), {cause});
  last_ = {cause};
  text_ += text;
}

void TextBuilder::print_from(std::string_view text, Span cause, Name macro, const Location& written) {
  map_.add(static_cast<std::uint32_t>(text_.size()), {cause});
  map_.attribute_to_macro(macro, written.file, {written.span});
  last_ = {};
  text_ += text;
}

engine::RenderingPtr TextBuilder::finish() && {
  SourceMap map = std::move(map_).finish(text_.size());
  return std::make_shared<const engine::Rendering>(std::move(text_), std::move(map));
}

}  // namespace headwater::actions
