#include "lineage/coverage.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "base/file_source.h"
#include "base/format.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "base/words.h"
#include "cli/analysis.h"
#include "cli/command.h"
#include "lineage/explanation.h"
#include "lineage/naming.h"
#include "project/project.h"
#include "project/sources/source_tables.h"

namespace headwater::cli {
namespace {

using lineage::Relation;

/// Of each list, in text.
constexpr std::size_t kMostListed = 10;

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) { return is_word_character(c) || c == '/' || c == '.' || c == '-'; };
  if (std::ranges::all_of(text, is_plain)) return printable(text);
  std::string quoted = "'";
  for (const char c : printable(text)) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

struct Tally {
  UnknownReason reason;
  std::size_t count;
};

/// The commonest first.
std::vector<Tally> tallies_of(const lineage::ReasonCounts& counts) {
  std::vector<Tally> tallies;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] > 0) tallies.push_back({static_cast<UnknownReason>(index), counts[index]});
  }
  std::ranges::stable_sort(tallies, std::greater(), &Tally::count);
  return tallies;
}

/// What first kept a model from being followed.
struct Gap {
  std::string detail;      ///< Empty if it is not known.
  std::uint32_t line = 0;  ///< 0 if it has no place.
  std::string_view file;
};

Gap gap_of(const lineage::Node& node) {
  constexpr std::size_t kQuotedCodePoints = 60;
  for (const lineage::Feed& feed : node.relation->feeds) {
    const auto& statement = feed.statement;
    const Location& place = feed.gap;
    if (!statement->gap) continue;
    const std::string& description = statement->gap->description;
    if (!place.file) return {description, 0, node.file()};
    const bool is_ours = statement->gap->reason == UnknownReason::kUnsupported;
    return {description.empty() ? formatted("`{}` is not {}", excerpt(place.text(), kQuotedCodePoints),
                                            is_ours ? "analysed" : "known")
                                : description,
            place.start().line, place.file->path()};
  }
  return {.file = node.file()};
}

std::string_view reason_of(const Relation& relation) {
  return reason_name(relation.reason.value_or(UnknownReason::kUnsupported));
}

class Report {
 public:
  explicit Report(const Analysis& analysis)
      : analysis_(analysis), coverage_(analysis.coverage()), graph_(analysis.graph()) {
    const auto is_selected = analysis.selection();
    gains_ = lineage::gains_of_declaring(graph_, is_selected);
    for (const lineage::Node& node : graph_.nodes) {
      const Relation& relation = *node.relation;
      if (lineage::is_sql_model(relation) && relation.status == lineage::Status::kPartial &&
          is_selected(relation)) {
        partial_.push_back(&node);
      }
    }
  }

  void write_text(Channel& out) const {
    const Painter& paint = out.painter();
    const auto write_share = [&](std::size_t part, std::size_t whole, std::string_view noun,
                                 std::string_view state) {
      out << paint(Style::kBold, formatted("{:>4}", percentage(part, whole)))
          << formatted(" of {} {}", counted(whole, noun), state);
    };
    write_remedy(out);
    write_share(coverage_.verified_reads, coverage_.reads, "column read", "verified\n");
    write_share(coverage_.complete, coverage_.models, "model", "complete");
    out << formatted(" ({} partial, {} failed)\n", coverage_.partial, coverage_.failed);
    write_share(coverage_.typed_columns, coverage_.columns, "column", "typed");
    out << (coverage_.open == 0
                ? "\n"
                : formatted(" ({} may have more columns)\n", counted(coverage_.open, "model")));

    const auto tally_line = [&](const Tally& tally) {
      return formatted("{:>6}  {:<18} {}", tally.count, reason_name(tally.reason),
                       paint(Style::kDim, lineage::explanation_of(tally.reason)));
    };
    write_list(out, "Why models are partial", tallies_of(coverage_.partial_reasons), tally_line);
    write_list(out, "Why columns have no type", tallies_of(coverage_.untyped_reasons), tally_line);
    write_list(out, "Partial models", partial_, [&](const lineage::Node* node) {
      const Gap gap = gap_of(*node);
      return formatted("  {}{}  {}", printable(join_paths(analysis_.root.shown, gap.file)),
                       gap.line == 0 ? "" : formatted(":{}", gap.line),
                       paint(Style::kDim, formatted("{}{}{}", reason_of(*node->relation),
                                                    gap.detail.empty() ? "" : ": ", printable(gap.detail))));
    });
    write_gains(out);
  }

  void write_json(std::ostream& out) const {
    JsonWriter json(out, 2);
    const auto write_reasons = [&](const lineage::ReasonCounts& counts) {
      json.key("reasons").object([&] {
        for (const auto& [reason, count] : tallies_of(counts)) json.key(reason_name(reason)).number(count);
      });
    };
    json.object([&] {
      json.key("version").number(1);
      json.key("models").object([&] {
        json.key("total").number(coverage_.models);
        json.key("complete").number(coverage_.complete);
        json.key("partial").number(coverage_.partial);
        json.key("failed").number(coverage_.failed);
        json.key("open").number(coverage_.open);
        write_reasons(coverage_.partial_reasons);
      });
      json.key("columns").object([&] {
        json.key("total").number(coverage_.columns);
        json.key("typed").number(coverage_.typed_columns);
        write_reasons(coverage_.untyped_reasons);
      });
      json.key("column_reads").object([&] {
        json.key("total").number(coverage_.reads);
        json.key("verified").number(coverage_.verified_reads);
      });
      json.key("partial").objects_of(partial_, [&](const lineage::Node* node) {
        const Gap gap = gap_of(*node);
        json.key("relation").string(node->relation->id.text());
        json.key("file").string_or_null(gap.file);
        json.key("reason").string(reason_of(*node->relation));
        json.optional_member("detail", gap.detail);
        if (gap.line != 0) json.key("line").number(gap.line);
      });
      json.key("worth_declaring").objects_of(gains_, [&](const lineage::Gain& gain) {
        json.key("relation").string(graph_.relation(gain.source).id.text());
        json.key("columns").number(gain.columns);
        json.key("open_models").number(gain.open_models);
      });
    });
  }

 private:
  static void write_list(Channel& out, std::string_view title, const auto& items, const auto& line_of) {
    if (items.empty()) return;
    out << '\n' << out.painter()(Style::kBold, title) << '\n';
    for (const auto& item : std::views::take(items, kMostListed)) out << line_of(item) << '\n';
    if (items.size() > kMostListed) {
      out << formatted("  and {} more, which `--format json` lists\n", items.size() - kMostListed);
    }
  }

  void write_remedy(Channel& out) const {
    const engine::Snapshot& snapshot = *analysis_.snapshot;
    const std::vector<project::Source> sources =
        project::list_sources(*snapshot.project, snapshot.relations, snapshot.selected);
    const auto open =
        static_cast<std::size_t>(std::ranges::count_if(sources, [&](const project::Source& source) {
          return snapshot.find_relation(source.id)->schema->open.has_value();
        }));
    if (open == 0) return;
    const std::string path = analysis_.root.shown.empty() ? "" : " " + shell_word(analysis_.root.shown);
    out << formatted("The columns of {} of {} are not all known. To verify what is read from them:\n", open,
                     counted(sources.size(), "source"))
        << "  " << out.painter()(Style::kInfo, formatted("headwater sources query{}", path))
        << out.painter()(Style::kDim, "  # prints a query: run it in the warehouse, and save the result")
        << "\n  " << out.painter()(Style::kInfo, formatted("headwater sources import result.csv{}", path))
        << "\n\n";
  }

  void write_gains(Channel& out) const {
    if (gains_.empty()) return;
    const std::vector<std::string> names = lineage::short_names(graph_);
    write_list(out, "Declaring these would buy the most", gains_, [&](const lineage::Gain& gain) {
      std::vector<std::string> effects;
      if (gain.columns > 0) effects.push_back("feeds " + counted(gain.columns, "untyped column"));
      if (gain.open_models > 0)
        effects.push_back(formatted("leaves {} open", counted(gain.open_models, "model")));
      return formatted("  {}  {}", printable(names[gain.source]),
                       out.painter()(Style::kDim, join(effects, ", ")));
    });
    out << "\n" << analysis_.snapshot->project->kind->how_to_declare_tables << "\n";
  }

  const Analysis& analysis_;
  lineage::Coverage coverage_;
  const lineage::Graph& graph_;
  std::vector<lineage::Gain> gains_;
  std::vector<const lineage::Node*> partial_;
};

class Coverage final : public Command {
 public:
  Usage usage() override {
    return {"coverage",
            "Show how much is resolved, and why not more",
            flags_.after({path_parameter(path_), format_parameter(format_, {"text", "json"})}),
            {{"", "Find the sources that are most worth declaring"},
             {"--catalog target/catalog.json", "See what dbt's catalog adds"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    return flags_.analyze(path_, console).transform([&](const Analysis& analysis) {
      const Report report(analysis);
      format_ == "json" ? report.write_json(console.out) : report.write_text(console.out);
      return ExitStatus::kSuccess;
    });
  }

 private:
  std::string path_;
  std::string format_;
  ProjectFlags flags_;
};

}  // namespace

CommandPtr coverage_command() { return std::make_unique<Coverage>(); }

}  // namespace headwater::cli
