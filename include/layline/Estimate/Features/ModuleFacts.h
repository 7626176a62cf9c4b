//===- ModuleFacts.h - Evidence from other functions ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_MODULEFACTS_H
#define LAYLINE_ESTIMATE_FEATURES_MODULEFACTS_H

#include "layline/Estimate/Features/Features.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace llvm {
class Argument;
class Constant;
class Function;
class GlobalValue;
class Instruction;
class Module;
class Value;
} // namespace llvm

namespace layline {

/// The values that can reach a variable.
struct Sources {
  /// Adds \p V, or what it merges if it is a phi or a select.
  void add(const llvm::Value &V, unsigned Depth = 2);

  llvm::SmallVector<const llvm::Constant *, 4> Constants;
  unsigned Others = 0;
};

/// A global variable, or one field in all objects of a type.
struct LocationFacts {
  Sources Stored;
  unsigned Loads = 0;
};

struct SymbolFacts {
  /// From its name or text, and from what a call to it always does.
  Topics About = 0;
  Sources Returned;
  unsigned Size = 0;
};

/// What the rest of the module says about a callee, an argument or a location.
class ModuleFacts {
public:
  explicit ModuleFacts(const llvm::Module &M);

  const SymbolFacts &symbol(const llvm::GlobalValue &GV);

  /// Returns what the module does with the location that \p Access loads or
  /// stores, or null if that location has no identity.
  const LocationFacts *location(const llvm::Instruction &Access) const;

  /// Returns what the module's calls pass for \p A, or null if there are none.
  const Sources *passed(const llvm::Argument &A) const;

  unsigned callSites(const llvm::Function &F) const {
    return CallSites.lookup(&F);
  }

private:
  void readBody(const llvm::Function &F, SymbolFacts &Facts);

  llvm::DenseMap<const void *, LocationFacts> Locations;
  llvm::DenseMap<const llvm::Argument *, Sources> Passed;
  llvm::DenseMap<const llvm::Function *, unsigned> CallSites;

  struct Symbol {
    SymbolFacts Facts;
    /// Facts.About before the body was read.
    Topics ByName = 0;
    bool BodyRead = false;
  };
  Symbol &lookup(const llvm::GlobalValue &GV);
  llvm::DenseMap<const llvm::GlobalValue *, Symbol *> Symbols;
  /// Keeps references stable while more symbols are read.
  std::deque<Symbol> Storage;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_MODULEFACTS_H
