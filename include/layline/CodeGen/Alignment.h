//===- Alignment.h - Loop alignment for a new order -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_ALIGNMENT_H
#define LAYLINE_CODEGEN_ALIGNMENT_H

#include "llvm/Support/Alignment.h"

namespace llvm {
class MachineBlockFrequencyInfo;
class MachineFunction;
class MachineLoopInfo;
class ProfileSummaryInfo;
} // namespace llvm

namespace layline {

/// What the user asked of LLVM's placement, which holds for ours too.
struct ForcedAlignment {
  /// From -align-all-blocks.
  llvm::Align AllBlocks;
  /// From -align-all-nofallthru-blocks.
  llvm::Align JumpTargets;
};

/// Drops the alignments that LLVM chose for its own order, and chooses them
/// again for the order that \p MF has now. Returns true if any changed.
bool realignBlocks(llvm::MachineFunction &MF, const llvm::MachineLoopInfo &MLI,
                   const llvm::MachineBlockFrequencyInfo &MBFI,
                   llvm::ProfileSummaryInfo *PSI, ForcedAlignment Forced);

/// Returns the bytes that align \p MBB, if the code before it ends at \p
/// Offset.
uint64_t paddingBefore(const llvm::MachineBasicBlock &MBB, uint64_t Offset);

} // namespace layline

#endif // LAYLINE_CODEGEN_ALIGNMENT_H
