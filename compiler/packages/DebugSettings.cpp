#include "packages/DebugSettings.h"

#include "check/Check.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace lowgo::packages {
namespace {

using llvm::StringRef;

struct KnownSetting {
  unsigned changedIn = 0; ///< The N of the Go 1.N that changed its default, if one did.
  std::string oldValue;
};

/// The library's table has a row such as {Name: "panicnil", Package: "runtime", Changed: 21, Old: "1"}.
std::map<std::string, KnownSetting> knownSettings(const Distribution &distribution) {
  std::map<std::string, KnownSetting> known;
  const std::string table = readText(joinPath(distribution.root, "src/internal/godebugs/table.go"));
  for (StringRef line : llvm::split(table, '\n')) {
    StringRef row = line.ltrim().split('}').first;
    if (!row.consume_front("{Name: \"") || row.contains("Removed:"))
      continue;
    KnownSetting &setting = known[row.split('"').first.str()];
    llvm::to_integer(row.split("Changed: ").second.take_while(llvm::isDigit), setting.changedIn);
    setting.oldValue = row.split("Old: \"").second.split('"').first;
  }
  return known;
}

std::optional<GoVersion> parseDefault(StringRef value) {
  return value.consume_front("go") ? GoVersion::parse(value) : std::nullopt;
}

} // namespace

llvm::Error checkDebugSetting(const Distribution &distribution, StringRef setting) {
  auto [name, value] = setting.split('=');
  if (!setting.contains('=') || setting.find_first_of(" \t,") != StringRef::npos)
    return llvm::createStringError("write one name=value, without spaces or commas");
  if (name == "default") {
    if (const std::optional<GoVersion> version = parseDefault(value);
        version && *version <= distribution.release())
      return llvm::Error::success();
    return llvm::createStringError("default must name a version up to go" + distribution.release().text());
  }
  if (distribution.root.empty() || knownSettings(distribution).contains(name.str()))
    return llvm::Error::success();
  return llvm::createStringError("the library of " + distribution.version + " has no setting " + name);
}

std::string combineDebugSettings(const Distribution &distribution, llvm::ArrayRef<std::string> settings) {
  std::map<std::string, std::string> values;
  for (const StringRef setting : settings)
    values[setting.split('=').first.str()] = setting.split('=').second;
  const unsigned language = parseDefault(values["default"]).value_or(GoVersion::latest()).language;
  values.erase("default");
  if (language < check::latestLanguageVersion)
    for (const auto &[name, setting] : knownSettings(distribution))
      if (setting.changedIn > language)
        values.try_emplace(name, setting.oldValue);
  return llvm::join(
      llvm::map_range(values, [](const auto &entry) { return entry.first + "=" + entry.second; }), ",");
}

} // namespace lowgo::packages
