//===- Flatten.h - Turn a loop's branches into selects ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block of the loop gets a predicate, which says whether this iteration
// would have run it, and each phi becomes a select on those. An instruction
// runs in all iterations only if it cannot trap and has no effect. A load that
// might trap reads a constant of ours when its predicate is false.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TRANSFORMS_FLATTEN_H
#define LAYLINE_LIB_TRANSFORMS_FLATTEN_H

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
} // namespace llvm

namespace layline {

/// Returns true if flatten may be given \p L, a simple loop, and its paths are
/// short enough to run them all.
bool canFlatten(llvm::Loop &L, const llvm::DominatorTree &Dominators,
                llvm::LoopInfo &Loops);

/// Moves all the code of \p L into its header. Its other blocks are left empty.
void flatten(llvm::Loop &L, const llvm::DominatorTree &Dominators,
             llvm::LoopInfo &Loops);

} // namespace layline

#endif // LAYLINE_LIB_TRANSFORMS_FLATTEN_H
