#include "cli/help.h"

#include <algorithm>
#include <vector>

#include "base/format.h"
#include "base/text.h"

namespace headwater::cli {
namespace {

struct Row {
  std::string term;
  std::string meaning;
};

std::string section(std::string_view title, std::span<const Row> rows, const Painter& paint) {
  if (rows.empty()) return "";
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.term.size());
  std::string text = formatted("\n{}\n", paint(Style::kBold, title));
  for (const Row& row : rows) {
    text += formatted("  {}{:{}}{}\n", paint(Style::kInfo, row.term), "", width - row.term.size() + 2,
                      row.meaning);
  }
  return text;
}

std::string_view repetition(const Parameter& parameter) {
  return std::holds_alternative<std::vector<std::string>*>(parameter.target) ? "..." : "";
}

Row row_of(const Parameter& parameter) {
  Row row{std::string(parameter.name), std::string(parameter.help)};
  if (parameter.is_option()) {
    row.term = formatted(
        "{:4}{}{}{}{}", parameter.short_name.empty() ? "" : formatted("{},", parameter.short_name),
        parameter.name, parameter.value_name.empty() ? "" : " ", parameter.value_name, repetition(parameter));
  }
  if (!parameter.choices.empty()) row.meaning += ": " + choices_text(parameter);
  if (const auto* text = std::get_if<std::string*>(&parameter.target); text != nullptr && !(*text)->empty()) {
    row.meaning += formatted(" [default: {}]", **text);
  }
  return row;
}

Row row_of(std::string_view command, const Example& example) {
  return {std::string(trim(formatted("headwater {} {}", command, example.arguments))),
          std::string(example.purpose)};
}

}  // namespace

std::string program_help(std::span<const CommandPtr> commands, const Painter& paint) {
  std::vector<Row> summaries;
  std::vector<Row> examples;
  for (const CommandPtr& command : commands) {
    const Usage usage = command->usage();
    summaries.push_back({std::string(usage.name), std::string(usage.summary)});
    if (!usage.examples.empty()) examples.push_back(row_of(usage.name, usage.examples.front()));
  }
  const std::vector<Row> options = {{"-h, --help", "Print this help; after a command, that command's"},
                                    {"-V, --version", "Print the version"}};
  const std::vector<Row> statuses = {{"0", "No errors"},
                                     {"1", "Errors, or breaking changes, were found"},
                                     {"2", "The command could not run"}};
  return formatted("Checks dbt and SQL projects, and traces their columns, with no warehouse.\n\n{} {}\n",
                   paint(Style::kBold, "Usage:"), "headwater COMMAND [OPTIONS]") +
         section("Commands:", summaries, paint) + section("Options:", options, paint) +
         section("Examples:", examples, paint) + section("Exit status:", statuses, paint);
}

std::string command_help(const Usage& usage, const Painter& paint) {
  std::string synopsis = formatted("headwater {}", usage.name);
  std::vector<Row> positionals;
  std::vector<Row> options;
  for (const Parameter& parameter : usage.parameters) {
    (parameter.is_option() ? options : positionals).push_back(row_of(parameter));
    if (parameter.required) {
      synopsis += formatted(" {}", parameter.name);
      if (parameter.is_option()) synopsis += formatted(" {}", parameter.value_name);
    } else if (!parameter.is_option()) {
      synopsis += formatted(" [{}{}]", parameter.name, repetition(parameter));
    }
  }
  std::vector<Row> examples;
  examples.reserve(usage.examples.size());
  for (const Example& example : usage.examples) examples.push_back(row_of(usage.name, example));
  return formatted("{}.\n\n{} {} [OPTIONS]\n", usage.summary, paint(Style::kBold, "Usage:"), synopsis) +
         section("Arguments:", positionals, paint) + section("Options:", options, paint) +
         section("Examples:", examples, paint);
}

std::string choices_text(const Parameter& parameter) {
  return join(std::vector<std::string>(parameter.choices.begin(), parameter.choices.end()), ", ");
}

}  // namespace headwater::cli
