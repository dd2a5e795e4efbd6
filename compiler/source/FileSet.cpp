// Files, their line tables, and //line directives.
#include "source/FileSet.h"

#include "source/Encoding.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <limits>

namespace lowgo::source {

File::File(std::string name, std::unique_ptr<llvm::MemoryBuffer> buffer, Pos start)
    : fileName(std::move(name)), buffer(std::move(buffer)),
      contents(withoutByteOrderMark(this->buffer->getBuffer())), start(start) {}

File::~File() = default;

Location File::locatePhysically(Pos pos) const {
  std::call_once(linesIndexed, [&] {
    lineStarts.push_back(0);
    for (size_t end = contents.find('\n'); end != llvm::StringRef::npos; end = contents.find('\n', end + 1))
      lineStarts.push_back(end + 1);
  });
  const size_t offset = offsetOf(pos);
  const auto line = static_cast<unsigned>(llvm::upper_bound(lineStarts, offset) - lineStarts.begin());
  return {fileName, line, static_cast<unsigned>(offset - lineStarts[line - 1] + 1)};
}

Location File::locate(Pos pos) const {
  const Location physical = locatePhysically(pos);
  const auto after = llvm::partition_point(
      directives, [&](const LineDirective &directive) { return directive.from <= pos; });
  if (after == directives.begin())
    return physical;
  const LineDirective &directive = *std::prev(after);
  const Location base = locatePhysically(directive.from);
  Location result{directive.file, directive.line + (physical.line - base.line), physical.column};
  if (directive.column == 0)
    result.column = 0;
  else if (physical.line == base.line)
    result.column = directive.column + (physical.column - base.column);
  return result;
}

llvm::StringRef File::lineAt(Pos pos) const {
  const size_t first = offsetOf(pos) - (locatePhysically(pos).column - 1);
  return contents.slice(first, contents.find('\n', first)).rtrim('\r');
}

void File::addLineDirective(Pos from, Location target) {
  if (!directives.empty() && from <= directives.back().from)
    return;
  if (target.file.empty() && target.column != 0)
    target.file = directives.empty() ? fileName : directives.back().file;
  directives.push_back({from, target.file.str(), target.line, target.column});
}

llvm::ErrorOr<File *> FileSet::add(llvm::StringRef name, std::unique_ptr<llvm::MemoryBuffer> buffer) {
  const size_t positions = buffer->getBufferSize() + 1;
  const std::unique_lock lock(mutex);
  if (positions > std::numeric_limits<uint32_t>::max() - next.index)
    return std::make_error_code(std::errc::file_too_large);
  files.push_back(std::make_unique<File>(name.str(), std::move(buffer), next));
  next = next + positions;
  return files.back().get();
}

llvm::ErrorOr<File *> FileSet::add(llvm::StringRef name, llvm::StringRef text) {
  return add(name, llvm::MemoryBuffer::getMemBufferCopy(text));
}

const File *FileSet::fileOf(Pos pos) const {
  const std::shared_lock lock(mutex);
  const auto after = llvm::partition_point(files, [&](const auto &file) { return file->posAt(0) <= pos; });
  return after == files.begin() ? nullptr : std::prev(after)->get();
}

Location FileSet::locate(Pos pos) const {
  const File *file = fileOf(pos);
  return file != nullptr ? file->locate(pos) : Location{};
}

} // namespace lowgo::source
