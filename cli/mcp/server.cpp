#include "cli/mcp/server.h"

#include <algorithm>
#include <array>
#include <istream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/format.h"
#include "base/text.h"
#include "cli/mcp/tools.h"
#include "lsp/abilities.h"
#include "lsp/dispatch.h"

namespace headwater::cli {
namespace {

// Both protocols are JSON-RPC.
using lsp::ErrorCode;
using lsp::Json;
using lsp::member;
using lsp::RequestError;

/// The newest comes first. They differ in nothing that we use.
constexpr auto kVersions =
    std::to_array<std::string_view>({"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"});
constexpr std::size_t kMaxAnswerBytes = 24'000;

Json introduction(const Json& params) {
  const std::string asked = params.value("protocolVersion", "");
  return {{"protocolVersion", std::ranges::contains(kVersions, asked) ? asked : kVersions.front()},
          {"capabilities", {{"tools", Json::object()}}},
          {"serverInfo", {{"name", "headwater"}, {"version", HEADWATER_VERSION}}},
          {"instructions",
           "headwater analyses this SQL project without a warehouse, and always sees its files as they are "
           "saved. "
           "Look columns up with `search` and `describe`, and `check` all SQL that you write."}};
}

Json declaration_of(const Tool& tool) {
  Json schema = {{"type", "object"}, {"required", Json::array()}, {"additionalProperties", false}};
  for (const Tool::Parameter& parameter : tool.parameters) {
    Json& property = schema["properties"][parameter.name] = {{"type", parameter.type},
                                                             {"description", parameter.description}};
    if (!parameter.choices.empty()) property["enum"] = parameter.choices;
    if (parameter.is_required) schema["required"].push_back(parameter.name);
  }
  return {{"name", tool.name},
          {"description", tool.description},
          {"inputSchema", schema},
          {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}};
}

Result<void> check_arguments(const Tool& tool, const Json& arguments) {
  for (const auto& [name, value] : arguments.items()) {
    const auto parameter = std::ranges::find(tool.parameters, name, &Tool::Parameter::name);
    if (parameter == tool.parameters.end()) return failure(formatted("`{}` takes no `{}`", tool.name, name));
    const bool is_number = parameter->type == "integer";
    if (is_number ? !value.is_number_unsigned() || value == 0 : !value.is_string())
      return failure(formatted("`{}` must be {}", name, is_number ? "a whole number from 1" : "a string"));
    if (!parameter->choices.empty() && !std::ranges::contains(parameter->choices, value.get<std::string>()))
      return failure(formatted("`{}` must be one of {}", name, Json(parameter->choices).dump()));
  }
  for (const Tool::Parameter& parameter : tool.parameters) {
    if (parameter.is_required && !arguments.contains(parameter.name))
      return failure(formatted("`{}` needs `{}`", tool.name, parameter.name));
  }
  return {};
}

/// An agent pays for each line that it reads.
std::string shortened(std::string text) {
  if (text.size() <= kMaxAnswerBytes) return text;
  const std::size_t end = text.rfind('\n', kMaxAnswerBytes) + 1;
  const auto lines = std::ranges::count(std::string_view(text).substr(end), '\n');
  text.resize(end);
  return text +
         formatted(
             "... {} more lines are left out. Ask for less, or run the `headwater` command of this name.\n",
             lines);
}

/// What goes wrong in a tool is an answer too, so that the agent can read it and try again.
Json call_tool(const Json& params, WarmProject& project) {
  const std::string name = params.at("name");
  const auto tool = std::ranges::find(tools(), name, &Tool::name);
  if (tool == tools().end())
    throw RequestError{ErrorCode::kInvalidParams, formatted("there is no tool `{}`", name)};
  Json arguments = Json::object();
  for (const auto& [key, value] : member(params, "/arguments").items()) {
    if (!value.is_null()) arguments[key] = value;
  }
  std::ostringstream out;
  Result<void> done =
      check_arguments(*tool, arguments).and_then([&] { return project.refresh(); }).and_then([&] {
        return tool->answer(out, project, arguments);
      });
  // A part of a diff would do half a rename.
  if (done && name == "rename" && out.view().size() > kMaxAnswerBytes)
    done = failure("the diff is too long to show", "run `headwater rename` with `--write`");
  const std::string text = done ? std::move(out).str()
                                : formatted("{}{}{}\n", done.error().message,
                                            done.error().help.empty() ? "" : "; ", done.error().help);
  return {{"content", {{{"type", "text"}, {"text", shortened(text)}}}}, {"isError", !done}};
}

Json result_of(const std::string& method, const Json& params, WarmProject& project) {
  if (method == "initialize") return introduction(params);
  if (method == "ping") return Json::object();
  if (method == "tools/call") return call_tool(params, project);
  if (method != "tools/list")
    throw RequestError{ErrorCode::kMethodNotFound, formatted("there is no method `{}`", method)};
  Json list = Json::array();
  for (const Tool& tool : tools()) list.push_back(declaration_of(tool));
  return {{"tools", list}};
}

/// Null for a notification or a response, which get none.
Json reply_to(const std::string& line, WarmProject& project) {
  Json reply = {{"jsonrpc", "2.0"}, {"id", nullptr}};
  const std::optional<RequestError> error = lsp::catch_errors([&] {
    const std::expected<Json, RequestError> message = lsp::parse_body(line);
    if (!message) throw RequestError(message.error());
    reply["id"] = member(*message, "/id");
    const Json& method = member(*message, "/method");
    if (method.is_string() && message->contains("id")) {
      reply["result"] = result_of(method, member(*message, "/params"), project);
    } else if (!method.is_string() && !message->contains("result") && !message->contains("error")) {
      throw RequestError{ErrorCode::kInvalidRequest, "a message is an object with a `method`"};
    }
  });
  if (error) reply["error"] = {{"code", static_cast<int>(error->code)}, {"message", error->message}};
  return error || reply.contains("result") ? reply : Json();
}

}  // namespace

void serve_mcp(std::istream& in, std::ostream& out, WarmProject& project) {
  for (std::string line; std::getline(in, line);) {
    const Json reply = trim(line).empty() ? Json() : reply_to(line, project);
    if (!reply.is_null())
      out << reply.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
  }
}

}  // namespace headwater::cli
