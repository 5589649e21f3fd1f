#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "ide/analysis.h"

namespace headwater::ide {

struct SignatureHelp {
  struct Signature {
    std::string label;
    std::vector<Span> parameters;  ///< In the label.
  };

  std::vector<Signature> signatures;
  std::size_t active_signature = 0;
  std::size_t active_parameter = 0;
};

/// Of the innermost call of a known function or macro around the cursor.
std::optional<SignatureHelp> signature_help(Analysis& analysis, const Cursor& cursor);

}  // namespace headwater::ide
