#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace headwater::project {

/// What yaml-cpp is given in place of a file's text: the same structure in fewer characters.
///
/// The library's time goes with the number of characters, and most of those are words that mean nothing to
/// YAML. So each stretch of words is cut down to one byte, and put back into the scalars that come out.
class AbridgedText {
 public:
  /// `text` must be valid UTF-8, and outlive this.
  explicit AbridgedText(std::string_view text);

  const std::string& text() const { return abridged_; }
  std::size_t original_offset(std::size_t offset) const;
  /// Sets `value` to what the whole text has for a scalar that was read at `offset` of the abridged one.
  void restore(std::string_view scalar, std::size_t offset, std::string& value) const;

 private:
  struct Cut {
    std::uint32_t at = 0;  ///< Of the byte that stands for it.
    Span original;
  };

  void add_line(std::size_t begin, std::size_t end);
  void copy(std::size_t begin, std::size_t end);
  bool may_start_key(std::size_t question_mark) const;
  std::vector<Cut>::const_iterator first_cut_from(std::size_t offset) const;

  std::string_view original_;
  std::string abridged_;
  std::vector<Cut> cuts_;
};

}  // namespace headwater::project
