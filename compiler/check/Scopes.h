// The local names that are visible at the checker's place. One table holds the innermost meaning of each
// name, and a log restores the outer ones, so a lookup costs the same at any depth.
#pragma once

#include "types/Object.h"

#include <vector>

namespace lowgo::check {

class Scopes {
public:
  /// A block, open for as long as this lives.
  class Block {
  public:
    /// An `isolated` block hides all those around it.
    explicit Block(Scopes &scopes, bool isolated = false)
        : scopes(scopes), logSize(scopes.log.size()), outerFloor(scopes.floor) {
      ++scopes.depth;
      if (isolated)
        scopes.floor = scopes.depth;
    }
    Block(const Block &) = delete;
    Block &operator=(const Block &) = delete;
    ~Block() {
      for (; scopes.log.size() > logSize; scopes.log.pop_back())
        scopes.bindings[scopes.log.back().first] = scopes.log.back().second;
      --scopes.depth;
      scopes.floor = outerFloor;
    }

  private:
    Scopes &scopes;
    size_t logSize;
    unsigned outerFloor;
  };

  [[nodiscard]] types::Object *lookup(llvm::StringRef name) const { return lookupFrom(name, floor); }
  [[nodiscard]] types::Object *lookupInInnermost(llvm::StringRef name) const {
    return lookupFrom(name, depth);
  }

  /// If the innermost block has the name already, returns that object instead.
  types::Object *insert(types::Object &object) {
    Binding &binding = bindings[object.name];
    if (binding.depth == depth)
      return binding.object;
    log.emplace_back(object.name, std::exchange(binding, {&object, depth}));
    return nullptr;
  }

private:
  struct Binding {
    types::Object *object = nullptr;
    unsigned depth = 0;
  };

  [[nodiscard]] types::Object *lookupFrom(llvm::StringRef name, unsigned outermost) const {
    const Binding binding = bindings.lookup(name);
    return binding.depth >= outermost ? binding.object : nullptr;
  }

  llvm::DenseMap<llvm::StringRef, Binding> bindings;
  std::vector<std::pair<llvm::StringRef, Binding>> log;
  unsigned depth = 0;
  unsigned floor = 0;
};

} // namespace lowgo::check
