#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/hash.h"
#include "lsp/project_worker.h"
#include "lsp/translator.h"
#include "lsp/transport.h"

namespace headwater::lsp {

/// Sends the diagnostics that differ from those which the editor has. Any thread may call it.
class Publisher {
 public:
  Publisher(Client& client, Encoding encoding) : client_(client), encoding_(encoding) {}

  /// Each open file that changed gets a message in any case, after those for the other files. Where two
  /// projects have findings in one file, the first to report them speaks for it.
  void publish(const std::string& root, const ProjectWorker::Report& report);
  /// Clears all that the project has published.
  void withdraw(const std::string& root);

 private:
  struct Published {
    std::string root;
    std::string uri;
    Fingerprint fingerprint = 0;
  };

  void show_new_failure(const std::string& root, const ProjectWorker::Report& report);
  void publish_file(const Translator& translator, const std::string& path,
                    std::span<const Diagnostic> diagnostics, bool is_edited);

  Client& client_;
  const Encoding encoding_;
  std::mutex mutex_;
  std::map<std::string, Published> published_;   ///< By absolute path, for the files that have any.
  std::map<std::string, std::string> failures_;  ///< By root.
};

}  // namespace headwater::lsp
