#include <algorithm>
#include <string>

#include "base/format.h"
#include "base/text.h"
#include "cli/command.h"
#include "lint/pages.h"

namespace headwater::cli {
namespace {

void write_list(Channel& out) {
  std::size_t width = 0;
  for (const lint::Page& page : lint::pages()) width = std::max(width, page.rule.size());
  for (const lint::Page& page : lint::pages()) {
    out << out.painter()(Style::kInfo, page.rule)
        << formatted("{:{}}{:9}{}\n", "", width - page.rule.size() + 2, page.level, page.summary);
  }
}

/// The page is Markdown, which reads well enough once its code is indented and not fenced.
void write_page(Channel& out, const lint::Page& page) {
  const Painter& paint = out.painter();
  out << paint(Style::kBold, page.rule) << formatted(" ({} by default)\n\n{}\n\n", page.level, page.summary);
  bool is_code = false;
  for (const std::string_view line : split(page.body, '\n')) {
    if (line.starts_with("```")) {
      is_code = !is_code;
    } else if (is_code) {
      out << "    " << line << '\n';
    } else if (line == "Bad:" || line == "Good:") {
      out << paint(line == "Bad:" ? Style::kError : Style::kSuccess, line) << '\n';
    } else {
      out << line << '\n';
    }
  }
}

class Explain final : public Command {
 public:
  Usage usage() override {
    return {"explain",
            "Say why a rule matters, with examples, or list the rules",
            {{"RULE", "RULE", "The rule's name, as findings show it", &rule_}},
            {{"join-fan-out", "Read about one rule"}, {"", "List all rules with their default levels"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    if (rule_.empty()) {
      write_list(console.out);
    } else if (const lint::Page* const page = lint::find_page(to_lower(rule_))) {
      write_page(console.out, *page);
    } else {
      return failure(formatted("there is no rule `{}`", rule_), lint::suggest_rule(rule_));
    }
    return ExitStatus::kSuccess;
  }

 private:
  std::string rule_;
};

}  // namespace

CommandPtr explain_command() { return std::make_unique<Explain>(); }

}  // namespace headwater::cli
