// lowgo's commands, as the command line shows them.
#pragma once

#include "driver/request/Flags.h"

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

/// Follows the list of commands.
extern const char *const generalHelp;

std::vector<CommandSyntax> commandTable();

} // namespace lowgo::driver
