// From the words of a command line to a request.
#pragma once

#include "driver/request/Flags.h"

#include <variant>

namespace lowgo::driver {

struct CommandSyntax {
  Command command;
  const char *name;
  const char *help;
  /// Describes the words that are not flags. Null if there may be none.
  const char *inputs = nullptr;
  std::vector<void (*)(Flags &)> flagSets;
  const char *examples = nullptr;
};

struct CommandTable {
  std::vector<CommandSyntax> commands;
  const char *footer; ///< Follows them in the help.
};

/// Gives an exit status if there is nothing more to do, because it printed help or a complaint.
std::variant<Request, ExitStatus> parseCommandLine(const CommandTable &table, std::vector<std::string> words);

} // namespace lowgo::driver
