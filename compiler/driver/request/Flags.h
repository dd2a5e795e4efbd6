// How a command declares its flags. CLI11 is slow to compile, so only CommandLine.cpp includes it.
#pragma once

#include "driver/request/Request.h"

#include "llvm/Support/Error.h"

#include <functional>

namespace CLI {
class App;
} // namespace CLI

namespace lowgo::driver {

/// The flags of one command. Names have no dashes, and of a repeated flag the last counts.
class Flags {
public:
  Flags(CLI::App &parser, Command command, Request &request)
      : command(command), request(request), parser(parser) {}

  void addSwitch(const std::string &name, const std::string &help, const std::function<void()> &turnOn);
  void addSwitch(const std::string &name, const std::string &help, bool &value);
  /// An error from `take` makes the command line a wrong one.
  void addValue(const std::string &name, const std::string &help,
                const std::function<llvm::Error(const std::string &)> &take);
  void addValue(const std::string &name, const std::string &help, std::string &value);
  /// `take` gets each of the names, which commas separate. Every use of the flag counts.
  void addList(const std::string &name, const std::string &help,
               const std::function<llvm::Error(const std::string &)> &take);
  void addNumber(const std::string &name, const std::string &help, std::uint64_t least, std::uint64_t most,
                 const std::function<void(std::uint64_t)> &take);
  /// `take` gets the index of the choice.
  void addChoice(const std::string &name, const std::string &help, const std::vector<std::string> &choices,
                 const std::function<void(size_t)> &take);
  /// Text for the end of the help, such as examples.
  void addNote(const std::string &text);

  const Command command;
  Request &request;

private:
  CLI::App &parser;
};

/// For every command that reads packages.
void addLoadingFlags(Flags &flags);
void addCompilingFlags(Flags &flags);
/// After addCompilingFlags, so that -ldflags=-w overrides -g.
void addProjectFlags(Flags &flags);
/// For the commands that link a program.
void addLinkingFlags(Flags &flags);
void addCheckFlags(Flags &flags);
/// Refuses those that make no sense together.
llvm::Error validateChecks(const Request &request);
void addTestFlags(Flags &flags);
/// Whether `lowgo test -NAME` stands for the test binary's -test.NAME.
bool isFlagOfTesting(llvm::StringRef name);

/// Splits a list of flags as the go command does: at spaces, unless a whole word is in quotes.
llvm::Expected<std::vector<std::string>> splitQuoted(llvm::StringRef text);

} // namespace lowgo::driver
