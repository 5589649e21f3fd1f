#include "cli/diagnostic_text.h"

#include <algorithm>
#include <cstdint>

#include "base/file_source.h"
#include "base/format.h"
#include "base/text.h"

namespace headwater::cli {
namespace {

/// A longer line is cut to the part around its mark. In code points.
constexpr std::size_t kLongestLine = 140;
constexpr std::size_t kKeptBesideMark = 35;
constexpr std::size_t kLongestMark = 70;
/// Help stands beside the underline if it ends before this column.
constexpr std::size_t kRightMargin = 100;
/// Of a longer span, only the first lines and the last are shown.
constexpr std::uint32_t kMostLines = 4;
constexpr std::string_view kCut = "...";

/// One printable source line.
struct MarkedLine {
  std::string before;
  std::string marked;
  std::string after;
};

MarkedLine mark_line(std::string_view text, Span line, Span span) {
  Span mark{std::clamp(span.begin, line.begin, line.end), std::clamp(span.end, line.begin, line.end)};
  if (span.begin < line.begin) {
    while (!mark.empty() && is_space(text[mark.begin])) ++mark.begin;
  }
  const std::string_view before = Span{line.begin, mark.begin}.in(text);
  const std::string_view marked = mark.in(text);
  const std::string_view after = Span{mark.end, line.end}.in(text);
  if (first_code_points(line.in(text), kLongestLine).size() == line.size()) {
    return {printable(before), printable(marked), printable(after)};
  }

  const auto start_of = [](std::string_view whole, std::size_t count) {
    const std::string_view kept = first_code_points(whole, count);
    return printable(kept).append(kept.size() < whole.size() ? kCut : "");
  };
  const std::string_view kept_before = last_code_points(before, kKeptBesideMark);
  const bool is_mark_cut = first_code_points(marked, kLongestMark).size() < marked.size();
  return {std::string(kept_before.size() < before.size() ? kCut : "") + printable(kept_before),
          start_of(marked, kLongestMark), is_mark_cut ? "" : start_of(after, kKeptBesideMark)};
}

/// A span that ends just after a line break does not reach into the next line.
std::uint32_t last_line_of(const Location& location) {
  return location.file->position_of(location.span.end - (location.span.empty() ? 0 : 1)).line;
}

Style style_of(Severity severity) {
  if (severity == Severity::kError) return Style::kError;
  return severity == Severity::kWarning ? Style::kWarning : Style::kInfo;
}

class Report {
 public:
  Report(const Diagnostic& diagnostic, std::string_view root, const Painter& paint)
      : diagnostic_(diagnostic), root_(root), paint_(paint) {
    fit_gutter(diagnostic.location);
    for (const Diagnostic::Related& related : diagnostic.related) fit_gutter(related.location);
  }

  std::string build() && {
    const Rule& rule = diagnostic_.rule;
    const Style style = style_of(rule.severity);
    const std::string_view severity = severity_name(rule.severity);
    add_line(
        paint_(style, rule.name.empty() ? std::string(severity) : formatted("{}[{}]", severity, rule.name)) +
        paint_(Style::kBold, ": " + paragraph(diagnostic_.message)));
    const std::size_t underline_end = add_excerpt(diagnostic_.location, '^', style);
    if (!diagnostic_.help.empty()) add_help(underline_end);
    for (const Diagnostic::Related& related : diagnostic_.related) {
      add_line(paint_(Style::kSuccess, "note") + ": " + paragraph(related.message));
      add_excerpt(related.location, '-', Style::kFrame);
    }
    return std::move(text_);
  }

 private:
  void fit_gutter(const Location& location) {
    if (location.file) gutter_ = std::max(gutter_, std::to_string(last_line_of(location)).size());
  }

  void add_line(std::string_view line) { text_.append(line).append("\n"); }

  /// `label` is a line number, or nothing.
  std::string margin(std::string_view label, std::string_view bar = " |") const {
    return paint_(Style::kFrame, formatted("{:>{}}{}", label, gutter_, bar));
  }

  /// A template may raise a message of several lines. Those after the first stay inside the frame.
  std::string paragraph(std::string_view message) const {
    std::string result;
    for (const std::string_view line : split(trim(message), '\n')) {
      if (!result.empty()) result += formatted("\n{:>{}} | ", "", gutter_);
      result += printable(line);
    }
    return result;
  }

  /// Returns the column at which the last underline ends, or 0 if there is none.
  std::size_t add_excerpt(const Location& location, char underline, Style style) {
    if (!location.file) return 0;
    const Position start = location.start();
    add_line(formatted("{} {}:{}:{}", margin("", "-->"), printable(join_paths(root_, location.file->path())),
                       start.line, start.column));
    if (location.file->text().empty()) return 0;

    add_line(margin(""));
    const std::uint32_t last = last_line_of(location);
    std::size_t underline_end = 0;
    for (std::uint32_t number = start.line; number <= last; ++number) {
      if (number == start.line + kMostLines - 2 && last - start.line >= kMostLines) {
        add_line(paint_(Style::kFrame, kCut));
        number = last;
      }
      const MarkedLine line =
          mark_line(location.file->text(), location.file->line_span(number), location.span);
      const std::string source = line.before + line.marked + line.after;
      add_line(margin(std::to_string(number)) + (source.empty() ? "" : " ") + source);
      if (line.marked.empty() && number != start.line && number != last) continue;
      const std::size_t indent = display_width(line.before) + 1;
      const std::size_t width = std::max<std::size_t>(display_width(line.marked), 1);
      add_line(margin("") + std::string(indent, ' ') + paint_(style, std::string(width, underline)));
      underline_end = indent + width;
    }
    return underline_end;
  }

  void add_help(std::size_t underline_end) {
    const std::string help = paragraph(diagnostic_.help);
    if (underline_end > 0 && !help.contains('\n') && underline_end + display_width(help) < kRightMargin) {
      text_.back() = ' ';
      add_line(paint_(Style::kInfo, "help: " + help));
    } else {
      add_line(margin("", " = ") + paint_(Style::kBold, "help") + ": " + help);
    }
  }

  const Diagnostic& diagnostic_;
  std::string_view root_;
  const Painter& paint_;
  std::size_t gutter_ = 1;
  std::string text_;
};

}  // namespace

std::string diagnostic_text(const Diagnostic& diagnostic, std::string_view root, const Painter& paint) {
  return Report(diagnostic, root, paint).build();
}

}  // namespace headwater::cli
