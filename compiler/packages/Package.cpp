#include "packages/Package.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <set>

namespace lowgo::packages {
namespace {

void visit(Package *package, llvm::DenseSet<Package *> &seen, std::vector<Package *> &order) {
  if (!seen.insert(package).second)
    return;
  for (Package *imported : package->imports)
    visit(imported, seen, order);
  order.push_back(package);
}

} // namespace

std::string Package::describeCgo() const {
  ForeignFunction call = cgoCall.value_or(ForeignFunction());
  return "package " + path + " uses " + call.name + " at " + call.place + ", and cgo is not supported";
}

std::vector<Package *> withImports(llvm::ArrayRef<Package *> roots) {
  llvm::DenseSet<Package *> seen;
  std::vector<Package *> order;
  for (Package *root : roots)
    visit(root, seen, order);
  return order;
}

std::vector<Package *> initializationOrder(llvm::ArrayRef<Package *> roots) {
  llvm::DenseMap<Package *, std::vector<Package *>> importers;
  llvm::DenseMap<Package *, size_t> waitingFor;
  std::set<std::pair<llvm::StringRef, Package *>> ready;
  for (Package *package : withImports(roots)) {
    for (Package *imported : package->imports)
      importers[imported].push_back(package);
    waitingFor[package] = package->imports.size();
    if (package->imports.empty())
      ready.emplace(package->path, package);
  }
  std::vector<Package *> order;
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).value().second);
    for (Package *importer : importers[order.back()])
      if (--waitingFor[importer] == 0)
        ready.emplace(importer->path, importer);
  }
  return order;
}

} // namespace lowgo::packages
