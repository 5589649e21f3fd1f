#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>

#include "base/embedded_file.h"
#include "base/name.h"

namespace headwater::parser {
class Syntax;
}

namespace headwater::semantic {

class Catalog;
struct NameRules;
class TypeSystem;

/// Spark's setting of that name, which decides how strictly it converts.
enum class AnsiMode : std::uint8_t {
  kNone,    ///< The engine has no such setting.
  kEither,  ///< The project does not say.
  kOn,
  kOff,
};

/// Everything in which one engine differs from another, read from the files in `dialects/NAME/`.
/// Immutable, safe to share between threads, and never freed.
class Dialect {
 public:
  explicit Dialect(std::string_view name);
  ~Dialect();

  AnsiMode ansi_mode() const { return ansi_mode_; }
  /// The dialect for a project that sets the mode so. It shares this one's types. One without modes gives
  /// itself.
  const Dialect& with_ansi_mode(std::optional<bool> is_on) const;

  /// The dialect as a transpiler takes it, which rewrites the text for the engine: with more syntax, with
  /// aliases that the other clauses see, and with a cast named after its column. It shares this one's types.
  const Dialect& transpiled() const;
  bool is_transpiled() const { return is_transpiled_; }

  std::string_view name() const { return name_; }
  const parser::Syntax& syntax() const { return *syntax_; }
  const NameRules& names() const { return *names_; }
  const TypeSystem& types() const { return *types_; }
  const Catalog& catalog() const { return *catalog_; }

  /// Whether the engine itself keeps the table of that dotted name, so that no project need declare it.
  bool is_system_table(std::span<const Name> parts) const;

 private:
  struct Transpiled {};

  Dialect(const Dialect& either, AnsiMode mode);
  Dialect(const Dialect& own, Transpiled /*tag*/);

  std::string_view name_;
  const parser::Syntax* syntax_;
  std::shared_ptr<const NameRules> names_;
  std::shared_ptr<const TypeSystem> types_;
  std::shared_ptr<const Catalog> catalog_;
  AnsiMode ansi_mode_ = AnsiMode::kNone;
  std::unique_ptr<const Dialect> with_ansi_;
  std::unique_ptr<const Dialect> without_ansi_;
  bool is_transpiled_ = false;
  mutable std::once_flag transpiled_once_;
  mutable std::unique_ptr<const Dialect> transpiled_;
};

/// By its name or an alias, in any letter case; null if there is none. Loads the dialect on first use.
const Dialect* find_dialect(std::string_view name);
/// Without aliases, sorted.
std::span<const std::string_view> dialect_names();

/// The files of `dialects/`.
std::span<const EmbeddedFile> embedded_files();

}  // namespace headwater::semantic
