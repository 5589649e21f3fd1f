#include "ide/folding.h"

#include <algorithm>
#include <map>

namespace headwater::ide {
namespace {

class Folder {
 public:
  explicit Folder(const SourceFile& file) : file_(file) {}

  void add_sql(std::span<const Lexeme> tokens) {
    std::vector<const Lexeme*> open;
    for (const Lexeme& token : tokens) {
      if (token.opens_bracket() || token.is("case")) open.push_back(&token);
      if (open.empty() || !(open.back()->is("case") ? token.is("end") : token.closes_bracket())) continue;
      add_until(open.back()->span.begin, token.span.begin);
      open.pop_back();
    }
    add_comments(tokens);
  }

  void add_template(const jinja::ScannedTemplate& scanned) {
    for (const Span branch : scanned.branches) add_until(branch.begin, branch.end);
    std::map<std::string_view, std::uint32_t> starts;  // The last tag with each keyword.
    for (const jinja::Tag& tag : scanned.tags) {
      add_until(tag.span.begin, tag.span.end);
      starts[tag.keyword] = tag.span.begin;
      if (!tag.keyword.starts_with("end") || tag.keyword == "endif" || tag.keyword == "endfor") continue;
      if (const auto start = starts.find(tag.keyword.substr(3)); start != starts.end())
        add_until(start->second, tag.span.begin);
    }
    add_comments(scanned.comments);
  }

  std::vector<Fold> folds() const {
    std::vector<Fold> all;
    all.reserve(folds_.size());
    for (const auto& [line, fold] : folds_) all.push_back(fold);
    return all;
  }

 private:
  std::uint32_t line_of(std::uint32_t offset) const { return file_.position_of(offset).line; }

  /// The line of what closes it stays in view.
  void add_until(std::uint32_t begin, std::uint32_t closer) { add({line_of(begin), line_of(closer) - 1}); }

  /// Comments that stand alone on adjacent lines fold together.
  void add_comments(std::span<const Lexeme> tokens) {
    Fold run{0, 0, true};
    for (const Lexeme& token : tokens) {
      if (token.kind != Lexeme::Kind::kComment) continue;
      const std::uint32_t line = line_of(token.span.begin);
      if (!trim(Span{file_.line_span(line).begin, token.span.begin}.in(file_.text())).empty()) continue;
      if (run.first == 0 || line != run.last + 1) run.first = line;
      run.last = line_of(token.span.end - 1);
      add(run);
    }
  }

  void add(const Fold& fold) {
    if (fold.last <= fold.first) return;
    Fold& kept = folds_.try_emplace(fold.first, fold).first->second;
    if (fold.last > kept.last) kept = fold;
  }

  const SourceFile& file_;
  std::map<std::uint32_t, Fold> folds_;
};

}  // namespace

std::vector<Fold> folds_in(const Analysis& analysis, const SourceFilePtr& file) {
  const project::ScannedSql scanned = analysis.scan(file);
  Folder folder(*file);
  folder.add_sql(scanned.sql);
  folder.add_template(scanned.jinja);
  return folder.folds();
}

}  // namespace headwater::ide
