// The go command's flags that scripts and Makefiles pass.
#include "driver/request/Flags.h"

#include "llvm/ADT/StringExtras.h"

namespace lowgo::driver {
namespace {

using llvm::StringRef;

llvm::Error setString(ProjectOptions &project, StringRef setting) {
  auto [symbol, value] = setting.split('=');
  auto [package, variable] = symbol.rsplit('.');
  if (!setting.contains('=') || variable.empty())
    return llvm::createStringError("-X needs importpath.name=value, not " + setting);
  project.strings[package.str()][variable.str()] = value;
  return llvm::Error::success();
}

/// Whether it only asks for what every executable is: static, and without a build ID.
bool isAlwaysMet(StringRef name, StringRef value) {
  return (name == "buildid" && value.empty()) || (name == "extldflags" && value.trim("'\" ") == "-static") ||
         (name == "linkmode" && llvm::is_contained({"internal", "external", "auto"}, value));
}

llvm::Error takeLinkerFlag(Request &request, llvm::ArrayRef<std::string> &rest) {
  StringRef word = rest.consume_front();
  auto [name, value] = word.ltrim('-').split('=');
  if (word == "-s" || word == "-w") {
    request.keepsSymbols &= word != "-s";
    request.writesDwarf = false;
    return llvm::Error::success();
  }
  if (!word.contains('=') && !rest.empty())
    value = rest.consume_front();
  if (name == "X")
    return setString(request.project, value);
  if (isAlwaysMet(name, value))
    return llvm::Error::success();
  return llvm::createStringError("the linker flag " + word + " is not supported");
}

llvm::Error setLinkerFlags(Request &request, StringRef text) {
  request.project.linkerFlags = text;
  text.consume_front("all=");
  auto words = splitQuoted(text);
  if (!words)
    return words.takeError();
  for (llvm::ArrayRef<std::string> rest = *words; !rest.empty();)
    if (llvm::Error error = takeLinkerFlag(request, rest))
      return error;
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::vector<std::string>> splitQuoted(StringRef text) {
  std::vector<std::string> words;
  while (!(text = text.ltrim()).empty()) {
    StringRef word;
    if (char quote = text.front(); quote != '"' && quote != '\'')
      std::tie(word, text) = llvm::getToken(text);
    else if (text.drop_front().contains(quote))
      std::tie(word, text) = text.drop_front().split(quote);
    else
      return llvm::createStringError("the quote in " + text + " is not closed");
    words.push_back(word.str());
  }
  return words;
}

void addProjectFlags(Flags &flags) {
  Request &request = flags.request;
  ProjectOptions &project = request.project;
  flags.addValue("C", "Change to this folder first", project.workingFolder);
  flags.addChoice("mod", "Take dependencies from vendor/, or from the module cache",
                  {"vendor", "mod", "readonly"}, [&project](size_t index) {
                    project.vendoring = index == 0 ? packages::Vendoring::Always : packages::Vendoring::Never;
                  });
  flags.addSwitch("a", "No effect: the cache goes by content, and is never stale", [] {});
  flags.addValue("installsuffix", "No effect, for the same reason",
                 [](const std::string &) { return llvm::Error::success(); });
  flags.addSwitch("modcacherw", "No effect: lowgo never writes to the module cache", [] {});
  flags.addSwitch("trimpath", "Record import paths in place of this machine's folders", project.trimsPaths);
  flags.addSwitch("buildvcs", "Record the git revision in the build information", project.stampsRevision);
  flags.addChoice("buildmode", "lowgo builds only executables", {"default", "exe"}, [](size_t) {});
  flags.addValue("ldflags", "-X importpath.name=value sets a string variable, and -s leaves out the symbols",
                 [&request](const std::string &text) { return setLinkerFlags(request, text); });
  if (flags.command == Command::Test)
    flags.addChoice("vet", "lowgo runs no go vet", {"off"}, [](size_t) {});
}

} // namespace lowgo::driver
