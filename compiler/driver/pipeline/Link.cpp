// The linker script lays out the executable and defines the symbols of abi/Program.h and abi/FrameTable.h.
#include "driver/pipeline/Link.h"

#include "abi/FrameTable.h"
#include "abi/Program.h"
#include "backend/Backend.h"
#include "driver/pipeline/BuildInfo.h"
#include "driver/pipeline/SymbolTable.h"
#include "packages/Paths.h"

#include "lld/Common/Driver.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <sys/mman.h>

LLD_HAS_DRIVER(elf)

/// Stands for the set-up of the targets that lowgo leaves out: see CMakeLists.txt.
extern "C" void lowgoSkipTarget() {}

namespace lowgo::driver {
namespace {

using packages::joinPath;

constexpr const char *layout = R"(
SECTIONS {{
  lowgo_image_start = 0x400000;
  . = lowgo_image_start + SIZEOF_HEADERS;
  .rodata : {{ *(.rodata* .data.rel.ro*) }
  {0} : ALIGN(4) {{ lowgo_frame_index_start = .; *({0}) lowgo_frame_index_end = .; }
  {1} : {{ *({1}) }
  {2} : ALIGN(4) {{ lowgo_typelinks_start = .; KEEP(*({2})) lowgo_typelinks_end = .; }
  lowgo_program : ALIGN(8) {{ {5} }
  . = ALIGN(4096);
  .text : {{ lowgo_text_start = .; *(.text*) lowgo_text_end = .; }
  . = ALIGN(4096);
  .data : {{ lowgo_root_data_start = .; *({3}*) . = ALIGN(8); lowgo_root_data_end = .; *(.data*) }
  .got : {{ *(.got*) }
  .bss : ALIGN(8) {{ lowgo_root_zero_start = .; *({4}*) . = ALIGN(8); lowgo_root_zero_end = .; *(.bss*) }
  lowgo_image_end = .;
  /DISCARD/ : {{ *(.eh_frame .note.* .comment) }
}
)";

/// An abi::Checks.
std::string defineChecks(const Checks &checks) {
  return llvm::formatv("lowgo_checks = .; QUAD({0}) QUAD({1}) QUAD({2})\n", checks.seed.value_or(0),
                       checks.events, int{checks.reportsLeaks});
}

/// As bytes, so that no text can be taken for part of the script.
std::string defineText(llvm::StringRef symbol, llvm::StringRef text) {
  std::string script = symbol.str() + " = .; ";
  for (unsigned byte : text.bytes())
    script += "BYTE(" + std::to_string(byte) + ") ";
  return script + "BYTE(0)\n";
}

std::string linkerScript(const Session &session, const Package &main, llvm::ArrayRef<Package *> order,
                         llvm::StringRef buildInfo) {
  const packages::Workspace &workspace = session.workspace;
  std::string program = "lowgo_initializers_start = .;\n";
  for (const Package *package : order)
    program += "QUAD(\"" + ir::symbolPrefix(package->symbolPath()) + abi::initializerSuffix + "\")\n";
  program += "lowgo_initializers_end = .;\n" + defineChecks(session.request.checks);
  program += defineText("lowgo_default_godebug", defaultDebugSettings(workspace, main));
  program +=
      defineText("lowgo_goroot", session.request.project.trimsPaths ? "" : workspace.distribution.root);
  program += defineText("lowgo_goversion", workspace.distribution.version);
  program += defineText("lowgo_modinfo", buildInfo);
  return llvm::formatv(layout, abi::frameIndexSection, abi::frameRecordSection, abi::typeLinksSection,
                       abi::rootDataSection, abi::rootZeroSection, program);
}

/// Says in Go's terms what lld's messages about undefined symbols mean. Others are passed on.
std::string describeFailure(llvm::StringRef messages) {
  constexpr llvm::StringLiteral undefined = "error: undefined symbol: ";
  std::vector<std::string> faults;
  for (llvm::StringRef message : llvm::drop_begin(llvm::split(messages, undefined))) {
    llvm::StringRef symbol = message.split('\n').first;
    llvm::StringRef user = message.split(":(").second.split(")\n").first;
    faults.push_back(symbol == "main.main"
                         ? missingMain.str()
                         : (user + " needs " + symbol +
                            ", which has no body and is defined nowhere in Go; assembly is not supported, "
                            "and lowgo's runtime has only some of gc's private functions")
                               .str());
  }
  return faults.empty() ? "linking failed:\n" + messages.rtrim().str() : llvm::join(faults, "\nlowgo: ");
}

llvm::Error runLinker(const std::vector<std::string> &words) {
  std::vector<const char *> arguments = {"ld.lld"};
  for (const std::string &word : words)
    arguments.push_back(word.c_str());
  std::string messages;
  llvm::raw_string_ostream out(messages);
  lld::Result result = lld::lldMain(arguments, out, out, {{lld::Gnu, &lld::elf::link}});
  backend::initialize(); // lld resets LLVM's options.
  if (result.retCode == 0)
    return llvm::Error::success();
  return llvm::createStringError(describeFailure(messages));
}

} // namespace

llvm::Expected<Program> Program::compile(Build &build, Package &main) {
  auto runtime = build.loader.loadPath("runtime");
  if (!runtime)
    return runtime.takeError();
  std::vector<Package *> roots = {*runtime, &main};
  if (llvm::Error error = build.compile(roots))
    return error;
  if (llvm::any_of(packages::withImports(roots),
                   [&](const Package *package) { return build.summariesOf(*package).usesMaps; })) {
    auto maps = build.loader.loadPath("internal/runtime/maps");
    if (!maps)
      return maps.takeError();
    if (llvm::Error error = build.compile(*maps))
      return error;
    roots.insert(roots.begin() + 1, *maps);
  }

  llvm::SetVector<Package *> order;
  for (Package *root : roots)
    order.insert_range(packages::initializationOrder(root));
  Program program(build.session);
  const packages::Workspace &workspace = build.session.workspace;
  program.objects = {build.session.runtimeFile("runtime.o"), joinPath(workspace.home, "support.o")};
  for (const Package *package : order)
    program.objects.push_back(build.session.cache->objectOf(build.keyOf(*package)));
  auto buildInfo = describeBuild(build.session, main, order.getArrayRef());
  if (!buildInfo)
    return buildInfo.takeError();
  program.script = linkerScript(build.session, main, order.getArrayRef(), *buildInfo);
  auto methodUse = [&](const Package *package) { return &build.summariesOf(*package).methods; };
  for (const std::string &alias : ir::unusableAliases(llvm::map_to_vector(order, methodUse)))
    program.script += '"' + alias + "\" = 0;\n";
  return program;
}

llvm::Error Program::link(llvm::StringRef output) const {
  if (output == discardedOutput)
    return linkInCache().takeError();
  const Request &request = session->request;
  // lld writes in place, so it gets a draft.
  auto draft = llvm::sys::fs::TempFile::create(output + ".tmp%%%%%%%");
  if (!draft)
    return llvm::createFileError(output, draft.takeError());
  llvm::Error error = link(draft->TmpName, request.keepsSymbols);
  if (!error && request.keepsSymbols && !request.writesDwarf)
    error = keepOnlyFunctionSymbols(draft->TmpName);
  if (error)
    return llvm::joinErrors(std::move(error), draft->discard());
  return draft->keep(output);
}

llvm::Error Program::link(llvm::StringRef output, bool keepsSymbols) const {
  // lld takes only paths. A file in memory needs no room on disk, and cannot be left behind.
  const int descriptor = memfd_create("script", MFD_CLOEXEC);
  llvm::raw_fd_ostream scriptFile(descriptor, /*shouldClose=*/true);
  (scriptFile << script).flush();
  const std::string scriptPath = "/proc/self/fd/" + std::to_string(descriptor);

  std::vector<std::string> words = {
      "-static", "--gc-sections",           "--no-demangle", "-znorelro", "--script", scriptPath,
      "-o",      packages::absolute(output)};
  // This builds the file in memory. Otherwise lld maps the file itself, and a full disk is a SIGBUS.
  words.emplace_back("--mmap-output-file");
  if (!keepsSymbols)
    words.emplace_back("--strip-all");
  else if (!session->request.writesDwarf)
    words.emplace_back("--strip-debug");
  llvm::append_range(words, objects);
  return runLinker(words);
}

llvm::Expected<std::string> Program::linkInCache() const {
  packages::KeyBuilder parts;
  parts.add(script).add(packages::readText(objects[0])).add(packages::readText(objects[1]));
  for (const std::string &object : objects)
    parts.add(object);
  std::string key = parts.finish();
  std::string path = session->cache->pathOf(key);
  if (session->cache->find(key))
    return path;
  // Until it has been stored with its checksum, nobody takes the file for an entry.
  if (llvm::Error error = link(path, /*keepsSymbols=*/true))
    return error;
  auto image = llvm::MemoryBuffer::getFile(path);
  if (!image)
    return llvm::createFileError(path, image.getError());
  if (llvm::Error error =
          session->cache->store(key, (*image)->getBuffer(), "", packages::FileUse::Executable))
    return error;
  return path;
}

} // namespace lowgo::driver
