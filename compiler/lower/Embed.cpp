#include "lower/Embed.h"

#include <set>

namespace lowgo::lower {

using ir::Expr;
using ir::Op;
using types::Type;

namespace {

/// embed.FS finds a file by binary search on its folder and then its own name.
std::pair<llvm::StringRef, llvm::StringRef> embedOrder(llvm::StringRef name) {
  const llvm::StringRef path = name.rtrim('/');
  return path.contains('/') ? path.rsplit('/') : std::pair(llvm::StringRef("."), path);
}

void addFolders(std::vector<EmbeddedFile> &files) {
  std::set<std::string> folders;
  for (const EmbeddedFile &file : files)
    for (size_t slash = file.name.find('/'); slash != std::string::npos;
         slash = file.name.find('/', slash + 1))
      folders.insert(file.name.substr(0, slash + 1));
  llvm::erase_if(files, [&](const EmbeddedFile &file) { return folders.contains(file.name); });
  for (const std::string &folder : folders)
    files.push_back({folder, ""});
}

} // namespace

Expr *embeddedValue(ir::Builder &build, const Type *type, std::vector<EmbeddedFile> files) {
  const auto text = [&](llvm::StringRef bytes) { return build.string(build.module.save(bytes)); };
  if (type->isString())
    return build.convert(text(files.front().contents), type);
  if (type->as<types::Slice>() != nullptr)
    return build.make(Op::Transcode, type, text(files.front().contents));

  // embed.FS is struct { files *[]struct{ name, data string; hash [16]byte } }.
  const Type *pointer = ir::componentOf(type, 0).type;
  const Type *slice = ir::elementOf(pointer);
  const Type *file = ir::elementOf(slice);
  addFolders(files);
  llvm::sort(files, [](const auto &left, const auto &right) {
    return embedOrder(left.name) < embedOrder(right.name);
  });
  llvm::SmallVector<Expr *> elements;
  for (const EmbeddedFile &entry : files) {
    Expr *hash = build.zero(ir::componentOf(file, 2).type);
    Expr *fields = build.make(Op::Composite, file, {text(entry.name), text(entry.contents), hash});
    elements.push_back(build.numbered(Op::Element, file, elements.size(), fields));
  }
  Expr *array = build.make(Op::Composite, build.types.arrayOf(file, files.size()), elements);
  Expr *backing = build.make(Op::New, build.types.pointerTo(array->type), array);
  Expr *whole = build.make(Op::Slice, slice, {backing, nullptr, nullptr, nullptr});
  return build.make(Op::Composite, type, build.make(Op::New, pointer, whole));
}

} // namespace lowgo::lower
