#pragma once

#include <cstdint>
#include <vector>

#include "base/hash.h"
#include "base/name.h"

namespace headwater::project {

class Library;
class Manifest;
class Upstream;

enum class ReadKind : std::uint8_t {
  kSettings,  ///< The target, flags, quoting, dispatch order and set of packages, all in one.
  kClock,
  kGlobal,       ///< What the name `key` means in a node of the package `scope`.
  kMacro,        ///< The macro `key` of the package `scope`.
  kMacroNames,   ///< Which macros there are.
  kVar,          ///< The variable `key` as the package `scope` sees it.
  kEnvironment,  ///< The environment variable `key`.
  kNamedNodes,   ///< The nodes that `ref` or `source` may find by the name `key`.
  kTables,       ///< The nodes whose table is called `key`, in lower case.
  kNodeNames,    ///< Which nodes there are, and the broken files that may hide more.
  kGraph,
  kDeclaredSchema,  ///< The columns that the seed or source `key` has of itself.
  kSchema,          ///< The columns of the node `key`.
};

/// Something that a template asked about the rest of the project, and what the answer was. A look-up that
/// found nothing is a read too.
struct Read {
  ReadKind kind = ReadKind::kSettings;
  Name scope;
  Name key;
  Fingerprint fingerprint = 0;
};

/// A rendering is a function of its node (see `Node::fingerprint`), its text and these.
using Reads = std::vector<Read>;

/// What can be read. A discovery reads only the library.
struct Readable {
  const Library& library;
  const Manifest* manifest = nullptr;
  Upstream* upstream = nullptr;

  /// The fingerprint that a read would have now.
  Fingerprint answer(ReadKind kind, Name scope, Name key) const;
};

/// Whether every read would get the same answer now, so that rendering again would give the same result.
bool reads_hold(const Reads& reads, const Readable& now);

}  // namespace headwater::project
