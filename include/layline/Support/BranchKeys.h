//===- BranchKeys.h - Names for branches ------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The list has to name a branch in a way that outlasts edits around it, and
// that needs no debug information. So a branch is named by a hash of what it
// tests: the operators, constants, globals, callees, arguments and fields in
// its condition. That is its short key, such as 5c1e07, which all the equal
// tests of a function share, as those from one macro do.
//
// Its long key, such as 5c1e07.a3f, adds a hash of the code next to it.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_BRANCHKEYS_H
#define LAYLINE_SUPPORT_BRANCHKEYS_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace layline {

struct KeyedBranch {
  llvm::StringRef shortKey() const {
    return llvm::StringRef(LongKey).split('.').first;
  }

  llvm::Instruction *Branch;
  std::string LongKey;
};

/// Returns the terminators of \p F that choose a successor, less those that
/// have a hint or weights. \p F has to be as the front end emitted it.
std::vector<KeyedBranch> keyBranches(llvm::Function &F);

/// Returns what the list calls a successor of \p Branch: the value of a case,
/// `default`, or the index of a computed goto's target. The first successor of
/// a two-way branch has the empty label.
std::string successorLabel(const llvm::Instruction &Branch, unsigned Successor);

} // namespace layline

#endif // LAYLINE_SUPPORT_BRANCHKEYS_H
