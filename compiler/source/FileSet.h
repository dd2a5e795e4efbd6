// The source files of a build, and the way from a Pos to a file, line and column.
#pragma once

#include "source/Pos.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/ErrorOr.h>

#include <deque>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <vector>

namespace llvm {
class MemoryBuffer;
} // namespace llvm

namespace lowgo::source {

/// A position as people read it. Both numbers count from 1 and columns count bytes.
/// After a //line directive without a column, the column is 0.
struct Location {
  llvm::StringRef file;
  unsigned line = 0;
  unsigned column = 0;
};

class File {
public:
  File(std::string name, std::unique_ptr<llvm::MemoryBuffer> buffer, Pos start);
  ~File();

  llvm::StringRef name() const { return fileName; }
  /// The contents without a leading UTF-8 byte-order mark. A NUL byte follows them in memory.
  llvm::StringRef text() const { return contents; }

  Pos posAt(size_t offset) const { return start + static_cast<uint32_t>(offset); }
  size_t offsetOf(Pos pos) const { return pos.index - start.index; }
  bool contains(Pos pos) const { return offsetOf(pos) <= contents.size(); }

  /// Where `pos` is, according to the //line directives before it.
  Location locate(Pos pos) const;
  /// Where `pos` really is.
  Location locatePhysically(Pos pos) const;
  /// The line that holds `pos`, without its line ending.
  llvm::StringRef lineAt(Pos pos) const;

  /// Makes the text at `from` count as being at `target`. An empty file name with a column keeps the
  /// current name. Only the file's first full scan calls this, in source order.
  void addLineDirective(Pos from, Location target);

private:
  struct LineDirective {
    Pos from;
    std::string file;
    unsigned line, column;
  };

  std::string fileName;
  std::unique_ptr<llvm::MemoryBuffer> buffer;
  llvm::StringRef contents;
  Pos start;
  std::deque<LineDirective> directives;
  mutable std::once_flag linesIndexed;
  mutable std::vector<uint32_t> lineStarts;
};

/// Owns files and gives each a range of positions. Thread-safe.
class FileSet {
public:
  /// Adds a file from a NUL-terminated buffer. Fails only when the set would pass 4 GB.
  llvm::ErrorOr<File *> add(llvm::StringRef name, std::unique_ptr<llvm::MemoryBuffer> buffer);
  /// Adds a file with a copy of `text`.
  llvm::ErrorOr<File *> add(llvm::StringRef name, llvm::StringRef text);

  /// The file that holds `pos`, or null if `pos` is nowhere.
  const File *fileOf(Pos pos) const;
  Location locate(Pos pos) const;

private:
  mutable std::shared_mutex mutex;
  std::vector<std::unique_ptr<File>> files;
  Pos next{1};
};

} // namespace lowgo::source
