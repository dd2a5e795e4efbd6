// lld ends the file with the symbols, the sections' names, the symbols' names and the section headers.
// This rewrites that tail.
#include "driver/pipeline/SymbolTable.h"

#include "llvm/Object/ELF.h"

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

void appendSection(std::string &image, Elf::Elf_Shdr &section, llvm::StringRef contents) {
  section.sh_offset = image.size();
  section.sh_size = contents.size();
  image += contents;
}

} // namespace

std::string withOnlyFunctionSymbols(llvm::StringRef executable) {
  const Elf file = llvm::cantFail(Elf::create(executable));
  std::vector<Elf::Elf_Shdr> sections = llvm::cantFail(file.sections());
  Elf::Elf_Shdr &table = *llvm::find_if(
      sections, [](const Elf::Elf_Shdr &section) { return section.sh_type == llvm::ELF::SHT_SYMTAB; });
  Elf::Elf_Shdr &sectionNames = sections[file.getHeader().e_shstrndx];
  const FunctionSymbols kept = functionSymbolsOf(file, table);

  std::string image;
  image.reserve(executable.size());
  image += executable.take_front(table.sh_offset);
  table.sh_info = kept.localCount;
  appendSection(image, table, bytesOf(llvm::ArrayRef(kept.symbols)));
  appendSection(image, sectionNames, bytesOf(llvm::cantFail(file.getSectionContents(sectionNames))));
  appendSection(image, sections[table.sh_link], kept.names);
  image.resize(llvm::alignTo(image.size(), sizeof(void *)));

  Elf::Elf_Ehdr header = file.getHeader();
  header.e_shoff = image.size();
  llvm::copy(bytesOf(llvm::ArrayRef(header)), image.begin());
  image += bytesOf(llvm::ArrayRef(sections));
  return image;
}

} // namespace lowgo::driver
