#include "jinja/python/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#define PCRE2_STATIC
#include <pcre2.h>

#include <array>

#include "base/format.h"
#include "base/hash.h"
#include "jinja/values/budget.h"

namespace headwater::jinja {
namespace {

PCRE2_SPTR bytes_of(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.data()); }

std::string message_of(int code) {
  std::array<PCRE2_UCHAR, 256> buffer{};
  pcre2_get_error_message(code, buffer.data(), buffer.size());
  return reinterpret_cast<const char*>(buffer.data());
}

/// The letters of the `(?im)` or `(?i-m:` that `text` starts with.
std::string_view inline_flags(std::string_view text) {
  if (!text.starts_with("(?")) return {};
  const std::size_t end = text.find_first_not_of("aimsux-", 2);
  return end != std::string_view::npos && (text[end] == ')' || text[end] == ':') ? text.substr(2, end - 2)
                                                                                 : "";
}

/// Respells what means something else to PCRE2: a few escapes, the flag `u`, which is the default, and
/// `[:alpha:]`, which Python does not know.
std::string translated(std::string_view pattern) {
  std::string result;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    result += pattern[at];
    if (std::string flags(inline_flags(pattern.substr(at))); flags.contains('u')) {
      at += 1 + flags.size();
      std::erase(flags, 'u');
      result += "?" + flags;
      continue;
    }
    if (pattern[at] == '[' && at + 1 < pattern.size() && std::string_view(":.=").contains(pattern[at + 1]))
      result += '\\';
    if (pattern[at] != '\\' || at + 1 == pattern.size()) continue;
    const char letter = pattern[++at];
    if (letter == 'u' || letter == 'U') {
      const std::string_view digits = pattern.substr(at + 1, letter == 'u' ? 4 : 8);
      result += formatted("x{{{}}}", digits);
      at += digits.size();
    } else {
      result += letter == 'Z' ? "z" : letter == 'v' ? "x0b" : std::string(1, letter);
    }
  }
  return result;
}

std::uint32_t options_for(std::uint32_t flags) {
  std::uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_ALT_CIRCUMFLEX | PCRE2_AUTO_CALLOUT;
  if ((flags & Regex::kAscii) == 0) options |= PCRE2_UCP;
  if ((flags & Regex::kIgnoreCase) != 0) options |= PCRE2_CASELESS;
  if ((flags & Regex::kMultiline) != 0) options |= PCRE2_MULTILINE;
  if ((flags & Regex::kDotAll) != 0) options |= PCRE2_DOTALL;
  if ((flags & Regex::kVerbose) != 0) options |= PCRE2_EXTENDED;
  return options;
}

/// PCRE2's own limit starts anew at every position of the subject, so its work is counted as steps too.
int count_step(pcre2_callout_block* /*block*/, void* /*data*/) {
  return --steps_left < 0 ? PCRE2_ERROR_MATCHLIMIT : 0;
}

}  // namespace

Regex::Regex(std::string_view pattern, std::uint32_t flags) : pattern_(pattern) {
  const std::string text = translated(pattern);
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(bytes_of(text), text.size(), options_for(flags), &error, &offset, nullptr),
              pcre2_code_free);
  // Python takes these: a huge pattern, the escape of a surrogate, and a character by its name.
  if (error == PCRE2_ERROR_PATTERN_TOO_LARGE || error == PCRE2_ERROR_UNICODE_DISALLOWED_CODE_POINT ||
      (!code_ && pattern.contains("\\N{")))
    fail_unknown(UnknownReason::kUnsupported);
  if (!code_) fail(formatted("`{}` is not a regular expression: {}", pattern, message_of(error)));

  const auto info = [&]<typename T>(std::uint32_t what, T value) {
    pcre2_pattern_info(code_.get(), what, static_cast<void*>(&value));
    return value;
  };
  group_names_.resize(info(PCRE2_INFO_CAPTURECOUNT, 0U) + std::size_t{1});
  // An entry is the group's number in two bytes, and then its name.
  PCRE2_SPTR entry = info(PCRE2_INFO_NAMETABLE, PCRE2_SPTR{});
  for (std::uint32_t left = info(PCRE2_INFO_NAMECOUNT, 0U); left > 0;
       --left, entry += info(PCRE2_INFO_NAMEENTRYSIZE, 0U))
    group_names_[entry[0] * std::size_t{256} + entry[1]] = reinterpret_cast<const char*>(entry + 2);
}

std::shared_ptr<const Regex> Regex::compiled(std::string_view pattern, std::uint32_t flags) {
  constexpr std::size_t kMostRemembered = 256;
  thread_local StringMap<std::shared_ptr<const Regex>> remembered;
  if (remembered.size() > kMostRemembered) remembered.clear();
  spend(pattern.size());
  std::shared_ptr<const Regex>& regex = remembered[formatted("{} {}", flags, pattern)];
  if (!regex) regex = std::make_shared<const Regex>(pattern, flags);
  return regex;
}

void Regex::search(std::string_view subject, Anchor anchor, std::int64_t most,
                   const std::function<void(const Groups&)>& visit) const {
  constexpr std::uint32_t kMaxHeapKib = 65'536;
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> data(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  const std::unique_ptr<pcre2_match_context, void (*)(pcre2_match_context*)> context(
      pcre2_match_context_create(nullptr), pcre2_match_context_free);
  pcre2_set_match_limit(context.get(), kMaxMatchSteps);
  pcre2_set_heap_limit(context.get(), kMaxHeapKib);
  pcre2_set_callout(context.get(), count_step, nullptr);
  spend_on_bytes(subject.size());

  std::uint32_t options = anchor == Anchor::kNone    ? 0
                          : anchor == Anchor::kStart ? PCRE2_ANCHORED
                                                     : PCRE2_ANCHORED | PCRE2_ENDANCHORED;
  Groups groups(group_names_.size());
  for (std::size_t from = 0; most >= 0;) {
    const int status =
        pcre2_match(code_.get(), bytes_of(subject), subject.size(), from, options, data.get(), context.get());
    if (status == PCRE2_ERROR_NOMATCH) return;
    if (status < 0) fail_limit(formatted("the search for `{}` gave up: {}", pattern_, message_of(status)));
    const PCRE2_SIZE* const offsets = pcre2_get_ovector_pointer(data.get());
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const PCRE2_SIZE begin = offsets[2 * group];
      groups[group] = begin == PCRE2_UNSET
                          ? std::nullopt
                          : std::optional(subject.substr(begin, offsets[2 * group + 1] - begin));
    }
    from = offsets[1];
    options = PCRE2_NO_UTF_CHECK | (offsets[0] == from ? PCRE2_NOTEMPTY_ATSTART : 0);
    visit(groups);
    if (most == 1) return;
    if (most > 0) --most;
  }
}

}  // namespace headwater::jinja
