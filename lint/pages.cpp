#include "lint/pages.h"

#include <algorithm>
#include <vector>

#include "base/spelling.h"
#include "base/text.h"

namespace headwater::lint {
namespace {

constexpr std::string_view kHeading = "\n### ";

std::string_view take_until(std::string_view& text, std::string_view end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
  return taken;
}

/// A section is `### rule`, then a line `*level* - summary`, then the body up to the next heading.
Page read_page(std::string_view section) {
  Page page{.rule = trim(take_until(section, "\n"))};
  take_until(section, "*");
  page.level = take_until(section, "* - ");
  page.summary = trim(take_until(section, "\n"));
  page.body = trim(take_until(section, "\n## "));
  return page;
}

std::vector<Page> read_pages() {
  std::vector<Page> all;
  for (const EmbeddedFile& file : embedded_files()) {
    std::string_view text = file.text;
    take_until(text, kHeading);
    while (!text.empty()) all.push_back(read_page(take_until(text, kHeading)));
  }
  std::ranges::sort(all, {}, &Page::rule);
  return all;
}

}  // namespace

std::span<const Page> pages() {
  static const std::vector<Page> kPages = read_pages();
  return kPages;
}

const Page* find_page(std::string_view rule) {
  const auto found = std::ranges::find(pages(), rule, &Page::rule);
  return found == pages().end() ? nullptr : &*found;
}

std::string suggest_rule(std::string_view written) {
  SpellingSuggester suggester(written);
  for (const Page& page : pages()) suggester.offer(page.rule);
  return suggester.best().empty() ? "`headwater explain` lists the rules" : suggester.help();
}

}  // namespace headwater::lint
