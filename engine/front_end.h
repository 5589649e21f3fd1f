#pragma once

#include <expected>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/plan.h"
#include "project/file_cache.h"
#include "project/load.h"

// A front end is all that is particular to one kind of project. The engine takes it through three steps:
//
//     FrontEnd ── load ──> LoadedProject ── outline each input, then link ──> Plan
//
// A front end keeps no results and decides nothing about what is stale. It reports what it reads instead.

namespace headwater::engine {

/// A part of the project that can be outlined without the others: a dbt node, or a file of plain SQL.
struct Input {
  /// The version need not cover the file.
  Job job;
  /// The one that defines it. It is the same object for as long as its text is the same.
  SourceFilePtr file;
  const project::Node* node = nullptr;  ///< In a kind of project that has nodes.
};

/// What an input makes and mentions, as far as that decides the order of the work. Each front end has its own
/// subclass.
struct Outline {
  virtual ~Outline() = default;

  /// A fault that may have hidden what it mentions. The front end reports it.
  std::optional<Diagnostic> error;
  /// What selectors such as `tag:` go by.
  project::JsonPtr config = project::empty_object();
};

using OutlinePtr = std::shared_ptr<const Outline>;
using Outlines = std::shared_ptr<const std::vector<OutlinePtr>>;  ///< By input.

/// A project as it lies on disk. Immutable and safe to share between threads.
class LoadedProject {
 public:
  virtual ~LoadedProject() = default;

  virtual project::ProjectPtr project() const = 0;
  virtual std::span<const Input> inputs() const = 0;
  virtual std::vector<InputIndex> inputs_in(std::string_view path) const = 0;

  /// `file` is the input's own, or a newer version from the editor.
  virtual OutlinePtr outline(InputIndex input, const SourceFilePtr& file, Reader& reader) const = 0;
  /// Stands for an outline that threw.
  virtual OutlinePtr failed_outline(Diagnostic error) const = 0;
  /// Answers the front end's own keys that an outline has read.
  virtual Fingerprint answer(const Key& /*key*/) const { return 0; }

  /// `earlier` is null, or a plan of the same front end whose parts may be reused.
  virtual PlanPtr link(const Outlines& outlines, const Plan* earlier) const = 0;
};

using LoadedProjectPtr = std::shared_ptr<const LoadedProject>;

/// Loads one project, again and again. Both functions work in the caller's oneTBB arena.
class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  /// Fails only where nothing can be analysed. The location of that finding may have no file.
  virtual std::expected<LoadedProjectPtr, Diagnostic> load(project::FileCache& files,
                                                           const project::LoadOptions& options) = 0;

  /// A shortcut: what `load` would give if only these files had changed since the last success of either
  /// function. Null where it takes a load.
  virtual LoadedProjectPtr revise(project::FileCache& /*files*/, std::span<const std::string> /*paths*/) {
    return nullptr;
  }
};

/// A kind of project, and how to make its front end.
struct Registration {
  const project::Kind* kind = nullptr;
  std::unique_ptr<FrontEnd> (*make)() = nullptr;
};

/// Whether the folder of `files` is the root of such a project.
bool is_root_of(const project::Kind& kind, const FileSource& files, std::string_view folder = "");

/// The first kind that has one of its root files at the top of `files`, or else the one that needs none.
const Registration& recognize(std::span<const Registration> kinds, const FileSource& files);

}  // namespace headwater::engine
