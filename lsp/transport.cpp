#include "lsp/transport.h"

#include <charconv>
#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/format.h"
#include "base/text.h"
#include "lsp/protocol_lifecycle.h"

namespace headwater::lsp {
namespace {

constexpr std::string_view kLengthHeader = "content-length:";

std::unexpected<RequestError> malformed(std::string message) {
  return std::unexpected(RequestError{ErrorCode::kParseError, std::move(message)});
}

/// The header may follow, on its line, the rest of a message whose length was wrong.
std::optional<std::size_t> length_in(std::string_view line) {
  const std::size_t start = to_lower(line).rfind(kLengthHeader);
  if (start == std::string::npos) return std::nullopt;
  const std::string_view digits = trim(line.substr(start + kLengthHeader.size()));
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(length) : std::nullopt;
}

}  // namespace

std::expected<Json, RequestError> parse_body(const std::string& body) {
  bool is_too_deep = false;
  const auto keep = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    is_too_deep = is_too_deep || depth > kMaxMessageDepth;
    return !is_too_deep;
  };
  Json message = Json::parse(body, keep, false);
  if (is_too_deep)
    return malformed(formatted("the message is nested deeper than {} levels", kMaxMessageDepth));
  if (message.is_discarded()) return malformed("the message is not valid JSON");
  return message;
}

std::optional<std::expected<Json, RequestError>> read_message(std::istream& in) {
  std::optional<std::size_t> length;
  bool has_header = false;
  for (std::string line; std::getline(in, line) && !(has_header && trim(line).empty());) {
    has_header = has_header || !trim(line).empty();
    if (const std::optional<std::size_t> stated = length_in(line)) length = stated;
  }
  if (!in) return std::nullopt;
  if (!length) return malformed("the message has no valid Content-Length");
  if (*length > kMaxMessageBytes)
    return malformed(formatted("the message is over {} MiB", kMaxMessageBytes >> 20U));
  std::string body(*length, '\0');
  if (!in.read(body.data(), static_cast<std::streamsize>(body.size()))) return std::nullopt;
  return parse_body(body);
}

void Client::reply(const Json& id, Json result) { send({{"id", id}, {"result", std::move(result)}}); }

void Client::reply(const Json& id, const RequestError& error) {
  send({{"id", id}, {"error", {{"code", static_cast<int>(error.code)}, {"message", error.message}}}});
}

void Client::notify(std::string_view method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

void Client::ask(std::string_view method, Json params, std::function<void()> on_success) {
  const int id = next_id_++;
  if (on_success) {
    const std::scoped_lock lock(mutex_);
    awaited_[id] = std::move(on_success);
  }
  send({{"id", id}, {"method", method}, {"params", std::move(params)}});
}

void Client::take_reply(const Json& id, bool is_success) {
  std::unique_lock lock(mutex_);
  const auto awaited = awaited_.extract(id.is_number_integer() ? id.get<int>() : -1);
  lock.unlock();
  if (awaited && is_success) awaited.mapped()();
}

void Client::show_error(std::string_view message) {
  notify("window/showMessage",
         protocol::MessageParams{protocol::MessageType::kError, formatted("headwater: {}", message)});
}

void Client::send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  const std::scoped_lock lock(mutex_);
  out_ << "Content-Length: " << body.size() << "\r\n\r\n" << body << std::flush;
}

}  // namespace headwater::lsp
