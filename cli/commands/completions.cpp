#include <algorithm>
#include <ostream>
#include <span>
#include <string>
#include <vector>

#include "base/format.h"
#include "base/text.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "semantic/dialect.h"

namespace headwater::cli {
namespace {

bool is_flag(const Parameter& parameter) { return std::holds_alternative<bool*>(parameter.target); }

bool takes_path(const Parameter& parameter) {
  const std::string_view value = parameter.value_name;
  return value == "FILE" || value == "PATH" || value.ends_with("DIR");
}

/// The words to offer, with spaces between. Dialects are no `choices`, since they have aliases too.
std::string words_of(const Parameter& parameter) {
  const std::span<const std::string_view> words =
      parameter.value_name == "DIALECT" ? semantic::dialect_names() : parameter.choices;
  return join(std::vector<std::string>(words.begin(), words.end()), " ");
}

/// Text that needs no escaping between double quotes, or between the brackets of a zsh option.
std::string plain(std::string_view help) {
  std::string text(trim(help.substr(0, help.find('['))));
  std::erase_if(text, [](char c) { return std::string_view("`\"$\\:").contains(c); });
  return text;
}

void write_bash(std::ostream& out, std::span<const Usage> usages) {
  out << "_headwater() {\n"
         "  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words=\n"
         "  case $COMP_CWORD,${COMP_WORDS[1]},$previous,$current in\n"
         "    1,*) words='--help --version";
  for (const Usage& usage : usages) out << ' ' << usage.name;
  out << "' ;;\n";
  for (const Usage& usage : usages) {
    std::string options = "--help";
    std::string positional_words;
    for (const Parameter& parameter : usage.parameters) {
      if (!parameter.is_option()) {
        positional_words += words_of(parameter);
        continue;
      }
      options += formatted(" {}", parameter.name);
      if (const std::string words = words_of(parameter); !words.empty()) {
        out << formatted("    *,{},{},*) words='{}' ;;\n", usage.name, parameter.name, words);
      }
    }
    out << formatted("    *,{},*,-*) words='{}' ;;\n", usage.name, options);
    if (!positional_words.empty())
      out << formatted("    *,{},*) words='{}' ;;\n", usage.name, positional_words);
  }
  out << "  esac\n"
         "  COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
         "}\n"
         "complete -o default -F _headwater headwater\n";
}

std::string zsh_specification(const Parameter& parameter) {
  const std::string words = words_of(parameter);
  const std::string action = takes_path(parameter) ? "_files" : formatted("({})", words);
  const bool repeats = std::holds_alternative<std::vector<std::string>*>(parameter.target);
  if (!parameter.is_option()) return formatted("{}:{}:{}", repeats ? "*" : "", plain(parameter.help), action);
  return formatted("{}{}[{}]{}", repeats ? "*" : "", parameter.name, plain(parameter.help),
                   is_flag(parameter) ? "" : formatted(":{}:{}", parameter.value_name, action));
}

void write_zsh(std::ostream& out, std::span<const Usage> usages) {
  out << "#compdef headwater\n"
         "_headwater() {\n"
         "  if (( CURRENT == 2 )); then\n"
         "    local -a subcommands=(\n";
  for (const Usage& usage : usages) out << formatted("      \"{}:{}\"\n", usage.name, plain(usage.summary));
  out << "    )\n"
         "    _describe command subcommands\n"
         "    return\n"
         "  fi\n"
         "  shift words; (( CURRENT-- ))\n"
         "  case $words[1] in\n";
  for (const Usage& usage : usages) {
    out << formatted("    {}) _arguments", usage.name);
    for (const Parameter& parameter : usage.parameters)
      out << " \\\n      \"" << zsh_specification(parameter) << '"';
    out << " ;;\n";
  }
  out << "  esac\n"
         "}\n"
         "if [[ $funcstack[1] == _headwater ]]; then _headwater \"$@\"; else compdef _headwater headwater; "
         "fi\n";
}

void write_fish(std::ostream& out, std::span<const Usage> usages) {
  out << "complete -c headwater -f\n";
  for (const Usage& usage : usages) {
    out << formatted("complete -c headwater -n __fish_use_subcommand -a {} -d \"{}\"\n", usage.name,
                     plain(usage.summary));
    for (const Parameter& parameter : usage.parameters) {
      out << formatted("complete -c headwater -n '__fish_seen_subcommand_from {}'", usage.name);
      if (parameter.is_option()) {
        out << formatted(" -l {} -d \"{}\"", parameter.name.substr(2), plain(parameter.help));
        if (!parameter.short_name.empty()) out << " -s " << parameter.short_name.substr(1);
        if (!is_flag(parameter)) out << " -r";
      }
      out << (takes_path(parameter) ? " -F" : " -f");
      if (const std::string words = words_of(parameter); !words.empty()) out << formatted(" -a '{}'", words);
      out << '\n';
    }
  }
}

class Completions final : public Command {
 public:
  Usage usage() override {
    return {"completions",
            "Print a script that completes commands and options in a shell",
            {{.name = "SHELL",
              .help = "The shell",
              .target = &shell_,
              .choices = {"bash", "zsh", "fish"},
              .required = true}},
            {{"bash >> ~/.bash_completion", "Set up bash"},
             {"zsh > ~/.zfunc/_headwater", "Set up zsh, with ~/.zfunc in its fpath"},
             {"fish > ~/.config/fish/completions/headwater.fish", "Set up fish"}}};
  }

  Result<ExitStatus> run(Console& console) override {
    const std::vector<CommandPtr> commands = make_commands();
    std::string color;
    std::vector<Usage> usages;
    usages.reserve(commands.size());
    for (const CommandPtr& command : commands) usages.push_back(full_usage(*command, color));
    const auto write = shell_ == "bash" ? write_bash : shell_ == "zsh" ? write_zsh : write_fish;
    write(console.out, usages);
    return ExitStatus::kSuccess;
  }

 private:
  std::string shell_;
};

}  // namespace

CommandPtr completions_command() { return std::make_unique<Completions>(); }

}  // namespace headwater::cli
