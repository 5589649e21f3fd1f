#include "cli/progress_line.h"

#include <chrono>
#include <string_view>

#include "base/format.h"

namespace headwater::cli {
namespace {

constexpr std::chrono::milliseconds kFirstWait{400};
constexpr std::chrono::milliseconds kLaterWait{100};
constexpr std::string_view kClearLine = "\r\x1b[K";

}  // namespace

ProgressLine::ProgressLine(Channel& channel, const engine::Progress& progress) {
  if (!channel.is_terminal()) return;
  thread_ = std::thread([&channel, &progress, finished = finished_.get_future()] {
    if (finished.wait_for(kFirstWait) == std::future_status::ready) return;
    do {
      const std::size_t total = progress.total;
      channel << kClearLine
              << (total == 0 ? "Loading" : formatted("Analysing {}/{}", progress.done.load(), total));
    } while (finished.wait_for(kLaterWait) == std::future_status::timeout);
    channel << kClearLine;
  });
}

ProgressLine::~ProgressLine() {
  finished_.set_value();
  if (thread_.joinable()) thread_.join();
}

}  // namespace headwater::cli
