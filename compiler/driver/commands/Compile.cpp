#include "driver/commands/Compile.h"

#include "driver/commands/Outputs.h"
#include "driver/pipeline/Link.h"
#include "driver/pipeline/Undefined.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace lowgo::driver {
namespace {

llvm::Error linkCommand(Build &build, Package &command, bool isOneOfSeveral) {
  const Request &request = build.session.request;
  auto output = outputPath(request, executableName(build.session, command), isOneOfSeveral);
  if (!output)
    return output.takeError();
  auto program = Program::compile(build, command);
  return program ? program->link(*output) : program.takeError();
}

} // namespace

llvm::Error buildPackages(Build &build, Roots roots) {
  const Request &request = build.session.request;
  const auto commands = llvm::filter_to_vector(roots, std::mem_fn(&Package::isCommand));
  if (roots.size() == 1 && !commands.empty())
    return linkCommand(build, *commands.front(), /*isOneOfSeveral=*/false);

  if (llvm::Error error = build.compile(roots))
    return error;
  // Several packages without -o are only compiled, as by the go command.
  if (request.output.empty())
    return llvm::Error::success();
  if (commands.empty() && request.command == Command::Build && request.output != discardedOutput)
    return llvm::createStringError("-o needs a main package, and " + roots[0]->path + " is package " +
                                   roots[0]->name);
  for (Package *command : commands)
    if (llvm::Error error = linkCommand(build, *command, commands.size() > 1))
      return error;
  return llvm::Error::success();
}

llvm::Error checkPackages(Build &build, Roots roots) {
  if (llvm::Error error = build.check(roots))
    return error;
  for (const Package *root : roots)
    if (root->isCommand() && !root->isStandard && !build.typesOf(*root).lookup("main"))
      return llvm::createStringError(root->path + ": " + missingMain);
  return llvm::Error::success();
}

} // namespace lowgo::driver
