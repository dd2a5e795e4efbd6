#include "packages/GoVersion.h"

#include "check/Check.h"

#include "llvm/ADT/STLExtras.h"

#include <limits>

namespace lowgo::packages {
namespace {

/// By stage.
constexpr llvm::StringRef separators[] = {"", "alpha", "beta", "rc", "."};

} // namespace

std::optional<GoVersion> GoVersion::parse(llvm::StringRef text) {
  GoVersion version;
  if (!text.consume_front("1.") || text.consumeInteger(10, version.language))
    return std::nullopt;
  if (text.empty())
    return version;
  for (auto [stage, separator] : llvm::enumerate(separators))
    if (llvm::StringRef rest = text;
        rest.consume_front(separator) && !rest.getAsInteger(10, version.number)) {
      version.stage = static_cast<Stage>(stage);
      return version;
    }
  return std::nullopt;
}

GoVersion GoVersion::latest() {
  return {check::latestLanguageVersion, Stage::Release, std::numeric_limits<unsigned>::max()};
}

std::string GoVersion::text() const {
  const std::string start = "1." + std::to_string(language);
  if (stage == Stage::Language || *this == latest())
    return start;
  return start + separators[static_cast<size_t>(stage)].str() + std::to_string(number);
}

} // namespace lowgo::packages
