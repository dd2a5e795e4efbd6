#include "driver/commands/Installation.h"

#include "driver/process/Shell.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace lowgo::driver {
namespace {

using llvm::StringRef;
using packages::goSetting;
using Settings = std::map<std::string, std::string>;

std::string settingOr(StringRef name, StringRef usual) {
  std::string value = goSetting(name);
  return value.empty() ? usual.str() : value;
}

Settings currentSettings() {
  std::string here = packages::absolute(".");
  auto distribution = packages::Distribution::find(findHome(), here);
  return {{"CGO_ENABLED", settingOr("CGO_ENABLED", "0")},
          {"GO111MODULE", goSetting("GO111MODULE")},
          {"GOAMD64", settingOr("GOAMD64", "v1")},
          {"GOARCH", settingOr("GOARCH", "amd64")},
          {"GOBIN", goSetting("GOBIN")},
          {"GOEXE", ""},
          {"GOFLAGS", goSetting("GOFLAGS")},
          {"GOHOSTARCH", "amd64"},
          {"GOHOSTOS", "linux"},
          {"GOMOD", packages::findAbove(here, "go.mod").value_or("")},
          {"GOMODCACHE", packages::moduleCacheRoot()},
          {"GOOS", settingOr("GOOS", "linux")},
          {"GOPATH", llvm::join(packages::goPathFolders(), ":")},
          {"GOROOT", distribution.root},
          {"GOVERSION", distribution.version},
          {"GOWORK", settingOr("GOWORK", packages::findAbove(here, "go.work").value_or(""))},
          {"LOWGO_CACHE", packages::Cache::location()},
          {"LOWGO_GOROOT", distribution.root},
          {"LOWGO_HOME", findHome()},
          {"LOWGO_VERSION", LOWGO_VERSION}};
}

} // namespace

llvm::Error printVersion() {
  auto distribution = packages::Distribution::find(findHome(), packages::absolute("."));
  llvm::outs() << "lowgo version " LOWGO_VERSION " linux/amd64\nLLVM " LLVM_VERSION_STRING "\n"
               << (distribution.root.empty() ? distribution.problem
                                             : distribution.version + " in " + distribution.root)
               << "\n";
  return llvm::Error::success();
}

void addEnvFlags(Flags &flags) {
  flags.addValue("C", "Change to this folder first", flags.request.project.workingFolder);
  flags.addSwitch("json", "Print a JSON object", flags.request.json);
}

llvm::Error printEnvironment(const Request &request) {
  Settings settings = currentSettings();
  std::vector<std::string> names = request.inputs;
  if (names.empty())
    llvm::append_range(names, llvm::make_first_range(settings));
  llvm::json::Object object;
  for (const std::string &name : names) {
    const std::string &value = settings.try_emplace(name, goSetting(name)).first->second;
    if (request.json)
      object[llvm::json::fixUTF8(name)] = llvm::json::fixUTF8(value);
    else
      llvm::outs() << (request.inputs.empty() ? name + "=" + quoteForShell(value) : value) << "\n";
  }
  if (request.json)
    llvm::outs() << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(object)));
  return llvm::Error::success();
}

llvm::Error cleanCache() {
  auto cache = packages::Cache::open(findHome());
  return cache ? cache->clear() : cache.takeError();
}

llvm::Error precompile(Build &build, Roots roots) {
  for (const Package *root : roots)
    if (!root->isStandard)
      return llvm::createStringError(root->path + " is not in the standard library");
  std::vector<Package *> wanted = roots;
  for (StringRef implied : {"runtime", "internal/runtime/maps"})
    if (llvm::Error error = build.loader.loadPath(implied).moveInto(wanted.emplace_back()))
      return error;
  if (llvm::Error error = build.compile(wanted))
    return error;
  for (const Package *package : packages::withImports(wanted))
    if (llvm::Error error = build.session.cache->keepAsPrecompiled(build.keyOf(*package)))
      return error;
  return llvm::Error::success();
}

} // namespace lowgo::driver
