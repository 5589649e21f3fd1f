// The language server's input stream.

#include <sstream>

#include "lsp/transport.h"
#include "tests/fuzz/fuzz.h"

namespace headwater {

void fuzz(std::string_view input) {
  std::istringstream stream{std::string(input)};
  for (std::size_t count = 0; lsp::read_message(stream); ++count)
    require(count < input.size(), "a message took no input");
}

}  // namespace headwater
