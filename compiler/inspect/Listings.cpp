// LLVM prints a whole module at a time. While it does, hooks put a marker line before each function and each
// instruction, and the text is then dealt out to the excerpts by those.
#include "inspect/Listings.h"

#include "ir/Printer.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/FormattedStream.h>

namespace lowgo::inspect {

namespace {

/// A marker is this, the index of an excerpt or -1, a space, and a row. In assembly it is a comment.
constexpr llvm::StringLiteral markerPrefix = "#origin ";

class Origins {
public:
  explicit Origins(llvm::MutableArrayRef<Excerpt> excerpts) : excerpts(excerpts) {
    for (const auto [index, excerpt] : llvm::enumerate(excerpts))
      for (const ir::Function *function : excerpt.functions)
        indices[function->symbol] = static_cast<int>(index);
  }

  [[nodiscard]] llvm::StringSet<> symbols() const { return {llvm::from_range, indices.keys()}; }

  /// Inlined code belongs to the innermost of its calls that is in the excerpt.
  [[nodiscard]] std::string marker(const llvm::Function &function, const llvm::DILocation *location) const {
    const auto found = indices.find(function.getName());
    if (found == indices.end())
      return endMarker();
    Row row = noRow;
    for (; location != nullptr && row == noRow; location = location->getInlinedAt())
      row = excerpts[found->second].rowOf(location->getFilename(), location->getLine());
    return llvm::formatv("{0}{1} {2}", markerPrefix, found->second, row);
  }

  static std::string endMarker() { return (markerPrefix + "-1 -1").str(); }

  /// Tells each excerpt that has a function in `code` that the rest of its optimised listings is made apart.
  void noteApart(const llvm::Module &code) const {
    llvm::SmallDenseSet<int> noted;
    for (const llvm::Function &function : code.getFunctionDefs())
      if (const auto found = indices.find(function.getName());
          found != indices.end() && noted.insert(found->second).second) {
        excerpts[found->second].optimized.push_back({noRow, ("; " + apartNote).str()});
        excerpts[found->second].assembly.push_back({noRow, ("# " + apartNote).str()});
      }
  }

  /// Adds each line of `text` to the `listing` of its excerpt, as `tidy` has it, unless that drops it.
  void deal(llvm::StringRef text, Listing Excerpt::*listing,
            llvm::function_ref<std::optional<std::string>(llvm::StringRef)> tidy) const {
    int index = -1;
    Row row = noRow;
    for (llvm::StringRef line : llvm::split(text, '\n')) {
      if (llvm::StringRef rest = line.ltrim(); rest.consume_front(markerPrefix)) {
        llvm::to_integer(rest.split(' ').first, index);
        llvm::to_integer(rest.split(' ').second, row);
      } else if (std::optional<std::string> kept = isExcerpt(index) ? tidy(line) : std::nullopt) {
        const bool isInstruction = kept->starts_with(' ');
        (excerpts[index].*listing).push_back({isInstruction ? row : noRow, std::move(*kept)});
      }
    }
  }

private:
  [[nodiscard]] bool isExcerpt(int index) const { return index >= 0 && index < std::ssize(excerpts); }

  llvm::MutableArrayRef<Excerpt> excerpts;
  llvm::StringMap<int> indices;
};

class IrMarker final : public llvm::AssemblyAnnotationWriter {
public:
  explicit IrMarker(const Origins &origins) : origins(origins) {}

  void emitFunctionAnnot(const llvm::Function *function, llvm::formatted_raw_ostream &out) override {
    out << (function->isDeclaration() ? Origins::endMarker() : origins.marker(*function, nullptr)) << '\n';
  }

  void emitInstructionAnnot(const llvm::Instruction *instruction, llvm::formatted_raw_ostream &out) override {
    out << origins.marker(*instruction->getFunction(), instruction->getDebugLoc().get()) << '\n';
  }

private:
  const Origins &origins;
};

class AssemblyMarker final : public llvm::AsmPrinterHandler {
public:
  AssemblyMarker(const Origins &origins, llvm::MCStreamer &out) : origins(origins), out(out) {}

  void beginFunction(const llvm::MachineFunction *function) override {
    out.emitRawText(origins.marker(function->getFunction(), nullptr));
    out.emitRawText(headingPrefix + llvm::Twine(printable(function->getName())) + ":");
  }

  void beginInstruction(const llvm::MachineInstr *instruction) override {
    out.emitRawText(origins.marker(instruction->getMF()->getFunction(), instruction->getDebugLoc().get()));
  }

  void endFunction(const llvm::MachineFunction * /*function*/) override {
    out.emitRawText(Origins::endMarker());
  }
  void endModule() override {}

  static constexpr llvm::StringLiteral headingPrefix = "#function ";

private:
  static llvm::StringRef printable(llvm::StringRef name) { return name.split('\n').first; }

  const Origins &origins;
  llvm::MCStreamer &out;
};

std::optional<std::string> tidyIr(llvm::StringRef line) {
  const bool isDefinition = line.starts_with("define ");
  if (line.empty() || line.starts_with(';') || line.starts_with('!') || line.starts_with("attributes #"))
    return std::nullopt;
  if (isDefinition)
    return (line.substr(0, line.find(") #")).rsplit(" !dbg").first.rtrim(") {") + ") {").str();
  return line.split(", !").first.split("  ; preds").first.rtrim().str();
}

std::optional<std::string> tidyAssembly(llvm::StringRef line) {
  if (line.consume_front(AssemblyMarker::headingPrefix))
    return line.str();
  if (line.starts_with(".LBB"))
    return line.split(':').first.str() + ":";
  const llvm::StringRef instruction = line.split("  #").first.trim();
  if (!line.starts_with('\t') || instruction.empty() || !llvm::isAlpha(instruction.front()))
    return std::nullopt;
  const auto [mnemonic, operands] = instruction.split('\t');
  return llvm::StringRef(llvm::formatv("  {0,-7} {1}", mnemonic, operands).str()).rtrim().str();
}

void listLowered(Excerpt &excerpt) {
  for (const ir::Function *function : excerpt.functions)
    for (const ir::PrintedLine &line : ir::listFunction(*excerpt.module, *function))
      excerpt.lowered.push_back(
          {excerpt.rowOf(line.pos), line.text + (line.remark.empty() ? "" : " // ") + line.remark});
}

void listIr(const Generated &generated, const Origins &origins, Listing Excerpt::*listing) {
  std::string text;
  llvm::raw_string_ostream out(text);
  IrMarker marker(origins);
  generated.llvmModule().print(out, &marker);
  origins.deal(text, listing, tidyIr);
}

} // namespace

void fillListings(llvm::MutableArrayRef<Excerpt> excerpts, const CodeOptions &options) {
  if (excerpts.empty())
    return;
  llvm::for_each(excerpts, listLowered);
  const Origins origins(excerpts);
  const ir::Module &module = *excerpts.front().module;
  // Rows are found by the files' real names.
  CodeOptions own = options;
  own.codegen.recordedName = codegen::Options().recordedName;
  generateFunctions(
      module, own, origins.symbols(), std::nullopt,
      [&](Generated &generated, bool /*isApart*/) { listIr(generated, origins, &Excerpt::generated); });
  generateFunctions(
      module, own, origins.symbols(), backend::lastPass, [&](Generated &generated, bool isApart) {
        if (isApart)
          origins.noteApart(generated.llvmModule());
        listIr(generated, origins, &Excerpt::optimized);
        const std::string assembly = generated.assemble([&](llvm::AsmPrinter &printer) {
          printer.addAsmPrinterHandler(std::make_unique<AssemblyMarker>(origins, *printer.OutStreamer));
        });
        origins.deal(assembly, &Excerpt::assembly, tidyAssembly);
      });
}

} // namespace lowgo::inspect
