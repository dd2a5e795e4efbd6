#include "packages/Cache.h"

#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lowgo::packages {
namespace {

using llvm::StringRef;

/// llvm::pruneCache removes only files named so, which protects a folder that holds others.
constexpr llvm::StringLiteral entryPrefix = "llvmcache-";
/// It has a folder for each executable, called as the entry is, with links to that entry.
constexpr llvm::StringLiteral namesFolder = "named";
constexpr std::uint64_t maxBytes = std::uint64_t{2} << 30;
constexpr size_t keyBytes = 20;

/// Ends an entry, after the object and the summaries.
struct Trailer {
  llvm::support::ulittle64_t objectBytes;
  llvm::support::ulittle64_t checksum;
};

std::uint64_t checksumOf(StringRef object, StringRef summaries) {
  return llvm::xxh3_64bits(object) + (3 * llvm::xxh3_64bits(summaries));
}

} // namespace

KeyBuilder &KeyBuilder::add(StringRef part) {
  digests += std::to_string(part.size()) + ":";
  // Long parts are source files, whose bytes are most of the work of a build that finds all in the cache.
  constexpr size_t longPart = 256;
  if (part.size() < longPart) {
    digests += part;
  } else {
    llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(part));
    digests.append(reinterpret_cast<const char *>(&hash), sizeof hash);
  }
  return *this;
}

std::string KeyBuilder::finish() const {
  return llvm::toHex(llvm::BLAKE3::hash<keyBytes>(llvm::arrayRefFromStringRef(digests)), /*LowerCase=*/true);
}

std::string Cache::location() {
  std::string folder = llvm::sys::Process::GetEnv("LOWGO_CACHE").value_or("");
  if (llvm::SmallString<128> base; folder.empty() && llvm::sys::path::cache_directory(base))
    folder = joinPath(base, "lowgo");
  return folder.empty() ? "" : absolute(folder);
}

llvm::Expected<Cache> Cache::open(StringRef home) {
  std::string folder = location();
  if (folder.empty())
    return llvm::createStringError("there is no home folder for the build cache; set LOWGO_CACHE");
  if (std::error_code error = llvm::sys::fs::create_directories(folder, true, llvm::sys::fs::owner_all))
    return llvm::createStringError("cannot make the build cache " + folder + ": " + error.message() +
                                   "; set LOWGO_CACHE to another folder");
  return Cache(folder, joinPath(home, "precompiled"));
}

std::string Cache::pathOf(StringRef key) const { return joinPath(folder, (entryPrefix + key).str()); }

std::string Cache::objectOf(StringRef key) const {
  return llvm::sys::fs::exists(pathOf(key)) ? pathOf(key) : joinPath(precompiled, key);
}

std::optional<std::string> Cache::find(StringRef key) const {
  auto entry = llvm::MemoryBuffer::getFile(objectOf(key), false, /*RequiresNullTerminator=*/false);
  if (!entry || (*entry)->getBufferSize() < sizeof(Trailer))
    return std::nullopt;
  utimensat(AT_FDCWD, pathOf(key).c_str(), nullptr, 0); // It now counts as recently used.
  StringRef contents = (*entry)->getBuffer().drop_back(sizeof(Trailer));
  const auto &trailer = *reinterpret_cast<const Trailer *>(contents.end());
  StringRef summaries = contents.substr(trailer.objectBytes);
  if (checksumOf(contents.drop_back(summaries.size()), summaries) != trailer.checksum)
    return std::nullopt; // Damaged by a power failure, say.
  return summaries.str();
}

llvm::Error Cache::store(StringRef key, StringRef object, StringRef summaries, FileUse use) const {
  Trailer trailer;
  trailer.objectBytes = object.size();
  trailer.checksum = checksumOf(object, summaries);
  return writeWhole(pathOf(key),
                    object + summaries + StringRef(reinterpret_cast<const char *>(&trailer), sizeof trailer),
                    use);
}

llvm::Expected<std::string> Cache::nameExecutable(StringRef entryPath, StringRef name) const {
  const std::string parent = joinPath(joinPath(folder, namesFolder), llvm::sys::path::filename(entryPath));
  std::string path = joinPath(parent, name);
  if (llvm::sys::fs::equivalent(entryPath, path))
    return path;
  if (std::error_code error = llvm::sys::fs::create_directories(parent))
    return llvm::createFileError(parent, error);
  if (!llvm::sys::fs::create_hard_link(entryPath, path))
    return path;
  // The cache was copied, another run was quicker, the entry was made again, or the file system has no links.
  const auto entry = llvm::MemoryBuffer::getFile(entryPath);
  if (!entry)
    return llvm::createFileError(entryPath, entry.getError());
  if (const auto named = llvm::MemoryBuffer::getFile(path);
      named && (*named)->getBuffer() == (*entry)->getBuffer())
    return path;
  if (llvm::Error error = writeWhole(path, (*entry)->getBuffer(), FileUse::Executable))
    return error;
  return path;
}

void Cache::removeUnusedNames() const {
  const std::string names = joinPath(folder, namesFolder);
  for (const FolderEntry &entry : listFolder(names))
    if (entry.name.starts_with(entryPrefix) && !llvm::sys::fs::exists(joinPath(folder, entry.name)))
      std::ignore = llvm::sys::fs::remove_directories(joinPath(names, entry.name));
}

llvm::Error Cache::keepAsPrecompiled(StringRef key) const {
  auto entry = llvm::MemoryBuffer::getFile(objectOf(key));
  if (!entry)
    return llvm::createFileError(objectOf(key), entry.getError());
  if (std::error_code error = llvm::sys::fs::create_directory(precompiled, true, llvm::sys::fs::all_all))
    return llvm::createFileError(precompiled, error);
  return writeWhole(joinPath(precompiled, key), (*entry)->getBuffer());
}

/// Each key has its own byte of one empty file.
Cache::Claim::Claim(const Cache &cache, StringRef key, bool wait)
    : descriptor(
          ::open(joinPath(cache.folder, "locks").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  struct flock range = {.l_type = F_WRLCK,
                        .l_whence = SEEK_SET,
                        .l_start = static_cast<off_t>(llvm::xxh3_64bits(key) >> 2),
                        .l_len = 1};
  if (fcntl(descriptor, wait ? F_OFD_SETLKW : F_OFD_SETLK, &range) != 0 && errno == EAGAIN)
    isGranted = false;
}

Cache::Claim::~Claim() { close(descriptor); }

void Cache::trim() const {
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::minutes(5);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = maxBytes;
  policy.MaxSizePercentageOfAvailableSpace = 0;
  if (llvm::pruneCache(folder, policy))
    removeUnusedNames();
}

llvm::Error Cache::clear() const {
  for (const FolderEntry &entry : listFolder(folder))
    if (entry.name.starts_with(entryPrefix))
      if (std::error_code error = llvm::sys::fs::remove(joinPath(folder, entry.name)))
        return llvm::createFileError(joinPath(folder, entry.name), error);
  removeUnusedNames();
  return llvm::Error::success();
}

} // namespace lowgo::packages
