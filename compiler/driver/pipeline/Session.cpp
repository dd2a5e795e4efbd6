#include "driver/pipeline/Session.h"

#include "abi/Checks.h"
#include "packages/GoEnvironment.h"
#include "packages/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

namespace lowgo::driver {
namespace {

using packages::joinPath;

llvm::Expected<std::string> identifyCompiler(const Request &request, llvm::StringRef fastPaths) {
  // Not by its path, where a newer lowgo may have taken our place.
  auto self = llvm::object::ObjectFile::createObjectFile("/proc/self/exe");
  if (!self)
    return self.takeError();
  return packages::KeyBuilder()
      .add(llvm::toStringRef(llvm::object::getBuildID(self->getBinary())))
      .add(fastPaths)
      .add(request.level)
      .add(request.writesDwarf ? "dwarf" : "")
      .add(request.cpu)
      .add(llvm::sys::Process::GetEnv("LOWGO_LLVM_FLAGS").value_or(""))
      .finish();
}

llvm::Expected<packages::Workspace> openWorkspace(const Request &request) {
  if (llvm::Error error = packages::checkGoSettings())
    return error;
  packages::Tags tags;
  for (llvm::StringRef list : llvm::split(request.tags, ','))
    for (llvm::StringRef tag : packages::wordsOf(list))
      tags.set(tag);
  if (request.checks.isSeeded())
    tags.set("lowgo_seeded");
  return packages::Workspace::open(findHome(), request.inputs, std::move(tags), request.project.vendoring);
}

} // namespace

std::string findHome() {
  using llvm::sys::path::parent_path;
  return joinPath(parent_path(parent_path(llvm::sys::fs::getMainExecutable("lowgo", nullptr))), "lib/lowgo");
}

llvm::Expected<Session> Session::open(const Request &request) {
  auto workspace = openWorkspace(request);
  if (!workspace)
    return workspace.takeError();
  Session session{request, std::move(*workspace)};
  if (request.command == Command::Check)
    return session;

  if (llvm::Error error = packages::Cache::open(session.workspace.home).moveInto(session.cache))
    return error;
  std::string path = session.runtimeFile("fast-paths.bc");
  auto fastPaths = llvm::MemoryBuffer::getFile(path);
  if (!fastPaths)
    return llvm::createStringError("cannot read lowgo's runtime, " + path + ": " +
                                   fastPaths.getError().message());
  session.fastPaths = std::move(*fastPaths);
  if (llvm::Error error =
          identifyCompiler(request, session.fastPaths->getBuffer()).moveInto(session.compilerKey))
    return error;
  return session;
}

std::string Session::runtimeFile(llvm::StringRef name) const {
  return joinPath(request.checks.isSeeded() ? joinPath(workspace.home, abi::seededFolder) : workspace.home,
                  name);
}

bool isCounted(const Request &request, const packages::Package &package) {
  const bool isDependency = package.module && !package.module->version.empty();
  return request.inspect.countsSites && (package.isUnderTest || (!package.isStandard && !isDependency));
}

} // namespace lowgo::driver
