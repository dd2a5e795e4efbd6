#include "driver/Run.h"

#include "driver/Link.h"

#include <unistd.h>

namespace lowgo::driver {

llvm::Error runProgram(Build &build, Roots roots) {
  if (roots.size() > 1)
    return llvm::createStringError(build.session.request.inputs[0] + " matches more than one package");
  if (!roots[0]->isCommand()) {
    llvm::Error error = build.check(roots);
    return error
               ? std::move(error)
               : llvm::createStringError("cannot run package " + roots[0]->name + ": it is not package main");
  }
  auto program = Program::compile(build, *roots[0]);
  auto path = program ? program->linkInCache() : program.takeError();
  if (!path)
    return path.takeError();
  std::vector<std::string> words = build.session.request.arguments;
  words.insert(words.begin(), *path);
  std::vector<std::string> variables = environmentWith(build.session.request.environment);
  execve(path->c_str(), asArgumentList(words).data(), asArgumentList(variables).data());
  return llvm::createFileError(*path, llvm::errnoAsErrorCode());
}

std::vector<std::string> environmentWith(std::vector<std::string> settings) {
  size_t given = settings.size();
  for (char **entry = environ; *entry; ++entry) {
    llvm::StringRef name = llvm::StringRef(*entry).split('=').first;
    auto setsIt = [&](llvm::StringRef setting) { return setting.split('=').first == name; };
    if (llvm::none_of(llvm::ArrayRef(settings).take_front(given), setsIt))
      settings.emplace_back(*entry);
  }
  return settings;
}

std::vector<char *> asArgumentList(std::vector<std::string> &words) {
  std::vector<char *> list(words.size() + 1);
  std::ranges::transform(words, list.begin(), [](std::string &word) { return word.data(); });
  return list;
}

} // namespace lowgo::driver
