#pragma once

#include <cstdint>
#include <iosfwd>
#include <span>
#include <string_view>

#include "base/embedded_file.h"
#include "lineage/graph.h"

namespace headwater::lineage {

enum class Steps : std::uint8_t { kLeftOut, kListed };

/// The document that docs/lineage.schema.json describes.
void write_json(std::ostream& out, const Graph& graph, std::string_view dialect,
                Steps steps = Steps::kLeftOut);

/// One relation as that document has it and, unless `id` is the whole of it, that column once more.
void write_relation_json(std::ostream& out, const Graph& graph, ColumnId id);

struct OpenLineageOptions {
  std::string_view dataset_namespace;
  std::string_view job_namespace;
  std::string_view event_time;  ///< In ISO 8601.
};

/// One JobEvent a line, for each selected relation that SQL fills and a warehouse holds.
void write_openlineage(std::ostream& out, const Graph& graph, const OpenLineageOptions& options);

/// What a diagram's arrows connect.
enum class Level : std::uint8_t { kColumn, kRelation };

// Diagrams leave out tests and analyses.

void write_mermaid(std::ostream& out, const Graph& graph, Level level);
void write_dot(std::ostream& out, const Graph& graph, Level level);

/// A page to explore the graph, which loads nothing else.
void write_html(std::ostream& out, const Graph& graph, std::string_view title, std::string_view dialect);

/// The files of `page/`.
std::span<const EmbeddedFile> embedded_files();

}  // namespace headwater::lineage
