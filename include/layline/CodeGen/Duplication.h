//===- Duplication.h - Remove jumps by copying code -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A jump is replaced by a copy of the blocks that follow one another from its
// target. If control could fall further, the copy ends with a jump back:
//
//   rare:   ...                    rare:   ...
//           jmp latch      ==>             cmp %rdx, %rcx
//                                          jne header
//                                          jmp exit
//
// So a jump is saved each time that control leaves the copy by a branch that it
// would have taken anyway. LLVM's tail duplication copies one block of two or
// three instructions, which is seldom enough to reach such a branch.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_DUPLICATION_H
#define LAYLINE_CODEGEN_DUPLICATION_H

#include "layline/CodeGen/BlockSizes.h"

namespace llvm {
class MachineBlockFrequencyInfo;
class MachineLoopInfo;
} // namespace llvm

namespace layline {

/// Replaces unconditional jumps with copies of the code that they lead to: a
/// return, the end of a loop, or the dispatch of a switch. This saves a jump
/// however wrong the estimate is, which only decides what is worth the bytes.
/// The order is final by now, and stays. Returns true if \p MF changed.
///
/// Copies of a dispatch may add \p Growth percent to the function.
/// \p MBFI knows nothing of the copies afterwards.
bool duplicateJumpTargets(llvm::MachineFunction &MF, const BlockSizes &Sizes,
                          const llvm::MachineLoopInfo &Loops,
                          const llvm::MachineBlockFrequencyInfo &MBFI,
                          unsigned Growth);

} // namespace layline

#endif // LAYLINE_CODEGEN_DUPLICATION_H
