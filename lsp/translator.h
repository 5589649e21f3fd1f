#pragma once

#include <cstdint>
#include <string>

#include "base/diagnostic.h"
#include "ide/edits.h"
#include "lsp/document.h"

namespace headwater::lsp {

/// Turns one project's paths and byte spans into the protocol's URIs and positions, and back.
struct Translator {
  std::string root;
  Encoding encoding;
  DocumentsPtr documents;

  /// As the editor spells it, if the file is open.
  std::string uri(const SourceFile& file) const;
  protocol::Position position(const SourceFile& file, std::uint32_t offset) const;
  protocol::Range range(const Location& location) const;
  protocol::Location location(const Location& location) const;
  protocol::Diagnostic diagnostic(const Diagnostic& diagnostic) const;
  protocol::WorkspaceEdit workspace_edit(const ide::Changes& changes) const;

  /// Throws for a line that the file does not have.
  std::uint32_t offset(const SourceFile& file, protocol::Position position) const;

  const Document* find_document(const SourceFile& file) const;
  /// An editor that keeps a byte-order mark in its buffer counts it on the first line.
  std::size_t mark_units(const SourceFile& file) const;
};

}  // namespace headwater::lsp
