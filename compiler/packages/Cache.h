// The build cache: files named by a hash of everything that went into them.
//
// An entry appears by a rename, so it is whole or absent whatever becomes of its writer. Locks only keep two
// builds from doing the same work, and the kernel drops them with their process.
#pragma once

#include "packages/WholeFile.h"

#include <string>

namespace lowgo::packages {

/// Builds a key from parts, of which none can run into the next.
class KeyBuilder {
public:
  KeyBuilder &add(llvm::StringRef part);
  KeyBuilder &add(std::uint64_t number) { return add(std::to_string(number)); }
  std::string finish() const;

private:
  std::string digests;
};

class Cache {
public:
  /// $LOWGO_CACHE, or else lowgo under the user's cache folder. Empty if there is no such folder.
  static std::string location();
  /// The folder `precompiled` in lowgo's `home` holds more entries, which builds only read.
  static llvm::Expected<Cache> open(llvm::StringRef home);

  /// Where a build makes the entry.
  std::string pathOf(llvm::StringRef key) const;
  /// Where `find` found it. An entry starts with its object file, so the linker can read it in place.
  std::string objectOf(llvm::StringRef key) const;
  /// The summaries that were stored with an object, if the entry is there and undamaged.
  std::optional<std::string> find(llvm::StringRef key) const;
  llvm::Error store(llvm::StringRef key, llvm::StringRef object, llvm::StringRef summaries,
                    FileUse use = FileUse::Data) const;
  /// A path that ends in `name` for the executable at `entryPath`, since programs look at what they are
  /// called.
  llvm::Expected<std::string> nameExecutable(llvm::StringRef entryPath, llvm::StringRef name) const;
  llvm::Error keepAsPrecompiled(llvm::StringRef key) const;

  /// The right to make one entry.
  class Claim {
  public:
    Claim(const Cache &cache, llvm::StringRef key, bool wait);
    Claim(const Claim &) = delete;
    Claim &operator=(const Claim &) = delete;
    ~Claim();

    /// False if another build holds it, and we did not wait.
    bool isGranted = true;

  private:
    int descriptor;
  };

  /// Now and then, removes the entries that have gone unused longest, to keep within the size limit.
  void trim() const;
  llvm::Error clear() const;

private:
  Cache(std::string folder, std::string precompiled)
      : folder(std::move(folder)), precompiled(std::move(precompiled)) {}

  void removeUnusedNames() const;

  std::string folder;
  std::string precompiled;
};

} // namespace lowgo::packages
