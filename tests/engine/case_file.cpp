#include "tests/engine/case_file.h"

#include <stdexcept>

#include "base/text.h"

namespace headwater::engine::testing {
namespace {

/// Takes `prefix` off the text, if it starts so.
bool consume(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text = trim(text.substr(prefix.size()));
  return true;
}

std::pair<std::string, std::string> cut_at(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  return {std::string(trim(text.substr(0, at))),
          at == std::string_view::npos ? "" : std::string(trim(text.substr(at + 1)))};
}

std::vector<std::pair<std::string, std::string>> parse_facts(std::string_view text) {
  std::vector<std::pair<std::string, std::string>> facts;
  while (!(text = trim(text)).empty()) {
    const std::size_t end = text.starts_with("sql:") ? std::string_view::npos : text.find(';');
    facts.push_back(cut_at(text.substr(0, end), ':'));
    text = end == std::string_view::npos ? "" : text.substr(end + 1);
  }
  if (facts.empty()) throw std::invalid_argument("a mark states nothing");
  return facts;
}

class CaseParser {
 public:
  CaseFile parse(std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (const std::string_view line : split(text, '\n')) {
      ++case_line_;
      if (line.starts_with("--") && (parse_setting(trim(line.substr(2))) || parse_expectation(line)))
        continue;
      if (path_.empty() && (line.starts_with("--") || trim(line).empty())) continue;
      if (path_.empty()) start_file(is_dbt_ ? "models/model.sql" : "model.sql");
      result_.files[path_]->append(line).append("\n");
      ++file_line_;
    }
    if (is_dbt_) result_.files.emplace("dbt_project.yml", "name: shop\n");
    return std::move(result_);
  }

 private:
  void start_file(std::string_view path) {
    path_ = path;
    result_.files[path_] = "";
    file_line_ = 0;
  }

  bool parse_setting(std::string_view text) {
    if (consume(text, "dialect:")) {
      result_.dialects.clear();
      for (const std::string_view name : split(text, ',')) result_.dialects.emplace_back(trim(name));
    } else if (text == "project: dbt") {
      is_dbt_ = true;
    } else if (consume(text, "vars:")) {
      result_.options.load.vars = text;
    } else if (consume(text, "catalog:")) {
      result_.options.load.catalog = text;
    } else if (consume(text, "select:")) {
      result_.options.selection.select.emplace_back(text);
    } else if (consume(text, "env:")) {
      result_.options.load.environment.insert(cut_at(text, '='));
    } else if (consume(text, "file:")) {
      start_file(text);
    } else {
      return false;
    }
    return true;
  }

  bool parse_expectation(std::string_view line) {
    std::string_view text = trim(line.substr(2));
    if (text.starts_with('^')) {
      const auto column = static_cast<std::uint32_t>(line.find('^') + 1);
      const auto width = static_cast<std::uint32_t>(text.find_first_not_of('^'));
      add_marked({path_, file_line_, column, column + width}, trim(text.substr(width)));
    } else if (consume(text, "|")) {
      add_marked({path_, file_line_}, text);
    } else if (consume(text, "= help:")) {
      result_.diagnostics.at(result_.diagnostics.size() - 1).help = text;
    } else if (consume(text, "= related:")) {
      result_.diagnostics.at(result_.diagnostics.size() - 1).related.emplace_back(text);
    } else if (consume(text, "relation ")) {
      const auto [name, facts] = cut_at(text, ':');
      result_.facts.push_back({.case_line = case_line_, .relation = name, .facts = parse_facts(facts)});
    } else if (consume(text, "column ")) {
      const auto [name, facts] = cut_at(text, ':');
      const auto [relation, column] = cut_at(name, '.');
      result_.facts.push_back(
          {.case_line = case_line_, .relation = relation, .column = column, .facts = parse_facts(facts)});
    } else {
      return false;
    }
    return true;
  }

  void add_marked(Mark mark, std::string_view text) {
    if (const auto [label, message] = cut_at(text, ':'); label.ends_with(']')) {
      result_.diagnostics.push_back({case_line_, std::move(mark), label, message});
    } else {
      result_.facts.push_back({.case_line = case_line_, .mark = std::move(mark), .facts = parse_facts(text)});
    }
  }

  CaseFile result_;
  bool is_dbt_ = false;
  std::string path_;
  int case_line_ = 0;
  std::uint32_t file_line_ = 0;
};

}  // namespace

CaseFile parse_case_file(std::string_view text) { return CaseParser().parse(text); }

}  // namespace headwater::engine::testing
