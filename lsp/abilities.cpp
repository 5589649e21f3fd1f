#include "lsp/abilities.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace headwater::lsp {

const Json& member(const Json& object, const char* pointer) {
  static const Json kNull;
  return object.contains(Json::json_pointer(pointer)) ? object.at(Json::json_pointer(pointer)) : kNull;
}

Abilities Abilities::of(const Json& capabilities) {
  const auto says = [&](const char* pointer) { return member(capabilities, pointer) == true; };
  const auto lists = [&](const char* pointer, const char* word) {
    const Json& list = member(capabilities, pointer);
    return std::find(list.begin(), list.end(), word) != list.end();
  };
  return {.markdown_hover = lists("/textDocument/hover/contentFormat", "markdown"),
          .nested_symbols = says("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
          .parameter_offsets = says(
              "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport"),
          .code_action_literals =
              member(capabilities, "/textDocument/codeAction/codeActionLiteralSupport").is_object(),
          .creates_files = lists("/workspace/workspaceEdit/resourceOperations", "create"),
          .renames_files = lists("/workspace/workspaceEdit/resourceOperations", "rename")};
}

}  // namespace headwater::lsp
