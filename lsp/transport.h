#pragma once

#include <atomic>
#include <cstddef>
#include <expected>
#include <functional>
#include <iosfwd>
#include <map>
#include <mutex>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace headwater::lsp {

using Json = nlohmann::json;

inline constexpr std::size_t kMaxMessageBytes = std::size_t{256} << 20U;
inline constexpr int kMaxMessageDepth = 200;

enum class ErrorCode {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kInternalError = -32603,
  kServerNotInitialized = -32002,
  kRequestCancelled = -32800,
  kRequestFailed = -32803,
};

/// Thrown to end a request with an error reply.
struct RequestError {
  ErrorCode code;
  std::string message;
};

/// One message without its header, or what is wrong with it.
std::expected<Json, RequestError> parse_body(const std::string& body);

/// The next message, or what was wrong with it; reading may go on after that. Nothing at the end of the
/// input.
std::optional<std::expected<Json, RequestError>> read_message(std::istream& in);

/// Writes whole messages, from any thread.
class Client {
 public:
  explicit Client(std::ostream& out) : out_(out) {}

  void reply(const Json& id, Json result);
  void reply(const Json& id, const RequestError& error);
  void notify(std::string_view method, Json params);
  /// A request whose result we do not need. `on_success` runs once the client has granted it, if ever.
  void ask(std::string_view method, Json params, std::function<void()> on_success = {});
  void take_reply(const Json& id, bool is_success);
  void show_error(std::string_view message);

 private:
  void send(Json message);

  std::ostream& out_;
  std::mutex mutex_;
  std::atomic<int> next_id_ = 0;
  std::map<int, std::function<void()>> awaited_;  ///< By the id of the request.
};

}  // namespace headwater::lsp
