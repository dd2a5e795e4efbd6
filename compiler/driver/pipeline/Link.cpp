#include "driver/pipeline/Link.h"

#include "backend/Backend.h"
#include "driver/pipeline/BuildInfo.h"
#include "driver/pipeline/LinkerScript.h"
#include "driver/pipeline/SymbolTable.h"
#include "driver/pipeline/Undefined.h"
#include "packages/Paths.h"

#include "lld/Common/Driver.h"
#include "llvm/ADT/SetVector.h"

#include <sys/mman.h>
#include <unistd.h>

LLD_HAS_DRIVER(elf)

/// Stands for the set-up of the targets that lowgo leaves out: see CMakeLists.txt.
extern "C" void lowgoSkipTarget() {}

namespace lowgo::driver {
namespace {

using packages::joinPath;

/// lld takes only paths. A file in memory needs no room on disk, and cannot be left behind.
class MemoryFile {
public:
  explicit MemoryFile(llvm::StringRef contents = {}) {
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/false) << contents;
  }
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  std::string path() const { return packages::pathOfDescriptor(descriptor); }

  const int descriptor = memfd_create("lowgo-link", MFD_CLOEXEC);
};

/// Writes the executable to standard output. Gives lld's messages if it fails.
std::optional<std::string> runLinker(llvm::StringRef script, const std::vector<std::string> &words) {
  const MemoryFile scriptFile(script);
  const std::string scriptOption = "--script=" + scriptFile.path();
  std::vector<const char *> arguments = {"ld.lld", "-static", "--gc-sections", "--no-demangle", "-znorelro"};
  llvm::append_values(arguments, scriptOption.c_str(), "-o", "-");
  for (const std::string &word : words)
    arguments.push_back(word.c_str());
  std::string messages;
  llvm::raw_string_ostream out(messages);
  lld::Result result = lld::lldMain(arguments, out, out, {{lld::Gnu, &lld::elf::link}});
  backend::initialize(); // lld resets LLVM's options.
  return result.retCode == 0 ? std::nullopt : std::optional(messages);
}

/// Given any path, lld makes files beside it, which a kill would leave. So it writes to standard output.
llvm::Error withOutputTo(const MemoryFile &file, llvm::function_ref<void()> write) {
  llvm::raw_fd_ostream &out = llvm::outs();
  out.flush();
  const int original = dup(STDOUT_FILENO);
  dup2(file.descriptor, STDOUT_FILENO);
  write();
  out.flush();
  dup2(original, STDOUT_FILENO);
  close(original);
  const std::error_code error = out.error();
  out.clear_error();
  return error ? llvm::createStringError("cannot write the executable: " + error.message())
               : llvm::Error::success();
}

/// Compiles the program's packages, and gives them in the order in which they are initialised.
llvm::Expected<std::vector<Package *>> compileAll(Build &build, Package &main) {
  auto runtime = build.loader.loadPath("runtime");
  if (!runtime)
    return runtime.takeError();
  std::vector<Package *> roots = {*runtime, &main};
  if (llvm::Error error = build.compile(roots))
    return error;
  const auto usesMaps = [&](const Package *package) { return build.summariesOf(*package).usesMaps; };
  if (llvm::any_of(packages::withImports(roots), usesMaps)) {
    auto maps = build.loader.loadPath("internal/runtime/maps");
    if (!maps)
      return maps.takeError();
    if (llvm::Error error = build.compile(*maps))
      return error;
    roots.insert(roots.begin() + 1, *maps);
  }
  llvm::SetVector<Package *, std::vector<Package *>> order;
  for (Package *root : roots)
    order.insert_range(packages::initializationOrder(root));
  return order.takeVector();
}

} // namespace

llvm::Expected<Program> Program::compile(Build &build, Package &main) {
  const Session &session = build.session;
  Program program(session);
  if (llvm::Error error = compileAll(build, main).moveInto(program.linked))
    return error;
  program.runtimeObjects = {session.runtimeFile("runtime.o"), joinPath(session.workspace.home, "support.o")};
  for (const Package *package : program.linked)
    program.objects.push_back(session.cache->objectOf(build.keyOf(*package)));
  auto buildInfo = describeBuild(session, main, program.linked);
  if (!buildInfo)
    return buildInfo.takeError();
  program.script = linkerScript(build, main, program.linked, *buildInfo);
  return program;
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> Program::linkInMemory(bool keepsSymbols) const {
  std::vector<std::string> words;
  if (!keepsSymbols)
    words.emplace_back("--strip-all");
  else if (!session->request.writesDwarf)
    words.emplace_back("--strip-debug");
  llvm::append_range(words, runtimeObjects);
  llvm::append_range(words, objects);

  const MemoryFile output;
  std::optional<std::string> complaints;
  if (llvm::Error error = withOutputTo(output, [&] { complaints = runLinker(script, words); }))
    return error;
  if (complaints)
    return explainFailedLink(*complaints, linked);
  return llvm::errorOrToExpected(
      llvm::MemoryBuffer::getFile(output.path(), /*IsText=*/false, /*RequiresNullTerminator=*/false));
}

llvm::Error Program::link(llvm::StringRef output) const {
  const Request &request = session->request;
  auto image = linkInMemory(request.keepsSymbols);
  if (!image || output == discardedOutput)
    return image.takeError();
  const llvm::StringRef bytes = (*image)->getBuffer();
  if (request.keepsSymbols && !request.writesDwarf)
    return packages::writeWhole(output, withOnlyFunctionSymbols(bytes), packages::FileUse::Executable);
  return packages::writeWhole(output, bytes, packages::FileUse::Executable);
}

llvm::Expected<std::string> Program::linkInCache() const {
  packages::KeyBuilder parts;
  parts.add(script);
  for (const std::string &object : runtimeObjects)
    parts.add(packages::readText(object));
  for (const std::string &object : objects)
    parts.add(object); // Its name is a hash of what went into it.
  const std::string key = parts.finish();
  const packages::Cache &cache = *session->cache;
  if (cache.find(key) && llvm::sys::fs::can_execute(cache.pathOf(key)))
    return cache.pathOf(key);
  auto image = linkInMemory(/*keepsSymbols=*/true);
  if (!image)
    return image.takeError();
  if (llvm::Error error = cache.store(key, (*image)->getBuffer(), "", packages::FileUse::Executable))
    return error;
  return cache.pathOf(key);
}

} // namespace lowgo::driver
