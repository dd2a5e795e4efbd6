#include "driver/pipeline/BuildInfo.h"

#include "driver/process/Child.h"
#include "packages/DebugSettings.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace lowgo::driver {
namespace {

using llvm::StringRef;
using packages::joinPath;
using packages::Module;
using packages::Package;

/// JSON's escapes are all Go's too.
std::string settingLine(StringRef name, StringRef value) {
  bool needsQuotes = value.find_first_of(" \t\r\n\"`") != StringRef::npos;
  std::string text =
      needsQuotes ? llvm::formatv("{0}", llvm::json::Value(llvm::json::fixUTF8(value))).str() : value.str();
  return ("build\t" + name + "=" + text + "\n").str();
}

using Reference = packages::ModFile::Reference;
using Sums = std::map<Reference, std::string>;

/// Each entry of a go.sum is three words: a path, a version and a checksum.
void addSums(const std::string &path, Sums &sums) {
  const std::string text = packages::readText(path);
  const auto words = packages::wordsOf(text);
  for (size_t first = 0; first + 2 < words.size(); first += 3)
    sums.try_emplace({words[first].str(), words[first + 1].str()}, words[first + 2]);
}

Sums readSums(const packages::Modules &modules) {
  Sums sums;
  if (!modules.workFile.empty())
    addSums(modules.workFile + ".sum", sums);
  for (const Module &module : modules.all())
    if (module.version.empty())
      addSums(joinPath(module.folder, "go.sum"), sums);
  return sums;
}

std::string moduleLine(StringRef word, const Reference &module, StringRef sum) {
  return llvm::formatv("{0}\t{1}\t{2}\t{3}\n", word, module.path,
                       module.version.empty() ? "(devel)" : module.version, sum);
}

std::string describeModules(const packages::Modules &modules, const Package &main,
                            llvm::ArrayRef<Package *> linked) {
  Sums sums = readSums(modules);
  const auto describe = [&](StringRef word, const Module &module) {
    const Reference required{module.path, module.version};
    const std::string sum = module.isVendored ? "" : sums[module.replacement.value_or(required)];
    if (!module.replacement)
      return moduleLine(word, required, sum);
    return moduleLine(word, required, "") + moduleLine("=>", *module.replacement, sum);
  };
  std::map<StringRef, const Module *> dependencies;
  for (const Package *package : linked)
    if (package->module && package->module != main.module)
      dependencies[package->module->path] = package->module;
  std::string text = main.module ? describe("mod", *main.module) : "";
  for (const auto &[path, module] : dependencies)
    text += describe("dep", *module);
  return text;
}

llvm::Expected<std::string> runGit(StringRef folder, llvm::ArrayRef<std::string> arguments) {
  auto git = llvm::sys::findProgramByName("git");
  if (!git)
    return llvm::createStringError("-buildvcs needs git on the PATH");
  Launch launch{.words = {*git}, .folder = folder.str()};
  llvm::append_range(launch.words, arguments);
  Child child;
  if (llvm::Error error = child.launch(launch, Outputs::Apart))
    return error;
  while (!child.ending)
    Child::awaitAny(&child);
  llvm::errs() << child.errors.take();
  if (!child.ending->isSuccess())
    return llvm::createStringError("-buildvcs: git " + arguments.front() + " failed in " + folder);
  return child.output.take();
}

llvm::Expected<std::string> describeRevision(StringRef folder) {
  auto changes = runGit(folder, {"status", "--porcelain"});
  auto commit =
      changes ? runGit(folder, {"log", "-1", "--no-show-signature", "--format=%H %ct"}) : changes.takeError();
  if (!commit)
    return commit.takeError();
  auto [revision, secondsText] = StringRef(*commit).trim().split(' ');
  std::int64_t seconds = 0;
  llvm::to_integer(secondsText, seconds);
  llvm::sys::UtcTime<std::chrono::seconds> time{std::chrono::seconds(seconds)};
  return settingLine("vcs", "git") + settingLine("vcs.revision", revision) +
         settingLine("vcs.time", llvm::formatv("{0:%Y-%m-%dT%H:%M:%S}Z", time).str()) +
         settingLine("vcs.modified", changes->empty() ? "false" : "true");
}

std::string describeSettings(const Session &session, const Package &main) {
  const ProjectOptions &project = session.request.project;
  // As with the go command, -trimpath hides the linker's flags, which may hold paths.
  const std::pair<StringRef, std::string> settings[] = {
      {"-buildmode", "exe"},
      {"-compiler", "lowgo"},
      {"-ldflags", project.trimsPaths ? "" : project.linkerFlags},
      {"-tags", session.request.tags},
      {"-trimpath", project.trimsPaths ? "true" : ""},
      {"DefaultGODEBUG", defaultDebugSettings(session.workspace, main)},
      {"CGO_ENABLED", packages::goSetting("CGO_ENABLED") == "1" ? "1" : "0"},
      {"GOARCH", "amd64"},
      {"GOOS", "linux"},
      {"GOAMD64", "v" + std::to_string(packages::architectureLevel())}};
  std::string text;
  for (const auto &[name, value] : settings)
    if (!value.empty())
      text += settingLine(name, value);
  return text;
}

} // namespace

std::string defaultDebugSettings(const packages::Workspace &workspace, const Package &main) {
  std::vector<std::string> given = workspace.modules.debugSettings;
  for (const packages::DebugDirective &directive : main.debugDirectives)
    given.push_back(directive.setting);
  return packages::combineDebugSettings(workspace.distribution, given);
}

llvm::Expected<std::string> describeBuild(const Session &session, const Package &main,
                                          llvm::ArrayRef<Package *> linked) {
  std::string text = "path\t" + main.path + "\n" + describeModules(session.workspace.modules, main, linked) +
                     describeSettings(session, main);
  if (!session.request.project.stampsRevision || !packages::findAbove(main.folder, ".git"))
    return text;
  auto revision = describeRevision(main.folder);
  if (!revision)
    return revision;
  return text + *revision;
}

} // namespace lowgo::driver
