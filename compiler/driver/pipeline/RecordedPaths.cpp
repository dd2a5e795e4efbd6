#include "driver/pipeline/RecordedPaths.h"

#include "abi/Program.h"
#include "packages/Paths.h"

#include "llvm/Support/Path.h"

namespace lowgo::driver {

using packages::joinPath;

RecordedPaths::RecordedPaths(const Session &session) : trimsPaths(session.request.project.trimsPaths) {
  // A debugger has to find the files.
  if (session.request.writesDwarf && !trimsPaths)
    return;
  const packages::Workspace &workspace = session.workspace;
  prefixes[joinPath(workspace.home, "go")] =
      "lowgo/src"; // Programs know the runtime's frames by /src/runtime/.
  if (!workspace.distribution.root.empty())
    prefixes[joinPath(workspace.distribution.root, "src")] = abi::libraryPrefix;
}

void RecordedPaths::add(const packages::Package &package) {
  if (!trimsPaths || package.isStandard || package.folder.empty())
    return;
  if (const packages::Module *module = package.module)
    prefixes.try_emplace(module->folder,
                         module->path + (module->version.empty() ? "" : "@" + module->version));
  else
    prefixes.try_emplace(package.folder, package.path == packages::unnamedPackagePath ? "." : package.path);
}

std::string RecordedPaths::nameOf(llvm::StringRef file) const {
  for (llvm::StringRef folder = file; !folder.empty(); folder = llvm::sys::path::parent_path(folder))
    if (auto prefix = prefixes.find(folder); prefix != prefixes.end())
      return joinPath(prefix->second, file.drop_front(folder.size()).ltrim('/'));
  return file.str();
}

} // namespace lowgo::driver
