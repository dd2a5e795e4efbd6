// lld ends the file with the symbols, the sections' names, the symbols' names and the section headers.
// This rewrites that tail.
#include "driver/pipeline/SymbolTable.h"

#include "llvm/Object/ELF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace lowgo::driver {
namespace {

using Elf = llvm::object::ELF64LEFile;

template <class T> llvm::StringRef bytesOf(llvm::ArrayRef<T> items) {
  return {reinterpret_cast<const char *>(items.data()), items.size() * sizeof(T)};
}

struct FunctionSymbols {
  std::vector<Elf::Elf_Sym> symbols = {{}};
  std::string names = {'\0'};
  unsigned localCount = 1;
};

FunctionSymbols functionSymbolsOf(const Elf &file, const Elf::Elf_Shdr &table) {
  const llvm::StringRef names = llvm::cantFail(file.getStringTableForSymtab(table));
  FunctionSymbols kept;
  for (Elf::Elf_Sym symbol : llvm::cantFail(file.symbols(&table))) {
    const llvm::StringRef name = llvm::cantFail(symbol.getName(names));
    // The aliases through which descriptors reach methods would hide the methods' own names.
    if (symbol.getType() != llvm::ELF::STT_FUNC || name.starts_with("method:"))
      continue;
    symbol.st_name = kept.names.size();
    kept.names.append(name).push_back('\0');
    kept.symbols.push_back(symbol);
    kept.localCount += symbol.getBinding() == llvm::ELF::STB_LOCAL ? 1 : 0;
  }
  return kept;
}

/// What replaces the file's header, and all from `offset` on.
struct Replacement {
  Elf::Elf_Ehdr header;
  std::uint64_t offset;
  std::string tail;

  void append(Elf::Elf_Shdr &section, llvm::StringRef contents) {
    section.sh_offset = offset + tail.size();
    section.sh_size = contents.size();
    tail += contents;
  }
};

Replacement trimmed(const Elf &file) {
  std::vector<Elf::Elf_Shdr> sections = llvm::cantFail(file.sections());
  Elf::Elf_Shdr &table = *llvm::find_if(
      sections, [](const Elf::Elf_Shdr &section) { return section.sh_type == llvm::ELF::SHT_SYMTAB; });
  Elf::Elf_Shdr &sectionNames = sections[file.getHeader().e_shstrndx];
  const FunctionSymbols kept = functionSymbolsOf(file, table);

  Replacement result{file.getHeader(), table.sh_offset, {}};
  table.sh_info = kept.localCount;
  result.append(table, bytesOf(llvm::ArrayRef(kept.symbols)));
  result.append(sectionNames, bytesOf(llvm::cantFail(file.getSectionContents(sectionNames))));
  result.append(sections[table.sh_link], kept.names);
  result.tail.resize(llvm::alignTo(result.tail.size(), sizeof(void *)));
  result.header.e_shoff = result.offset + result.tail.size();
  result.tail += bytesOf(llvm::ArrayRef(sections));
  return result;
}

} // namespace

llvm::Error keepOnlyFunctionSymbols(llvm::StringRef path) {
  auto contents = llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!contents)
    return llvm::createFileError(path, contents.getError());
  const Replacement replacement = trimmed(llvm::cantFail(Elf::create((*contents)->getBuffer())));

  int descriptor = -1;
  if (std::error_code error =
          llvm::sys::fs::openFileForWrite(path, descriptor, llvm::sys::fs::CD_OpenExisting))
    return llvm::createFileError(path, error);
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out << bytesOf(llvm::ArrayRef(replacement.header));
  out.seek(replacement.offset);
  out << replacement.tail;
  out.flush();
  const std::error_code error =
      out.has_error() ? out.error() : llvm::sys::fs::resize_file(descriptor, out.tell());
  out.clear_error();
  return error ? llvm::createFileError(path, error) : llvm::Error::success();
}

} // namespace lowgo::driver
