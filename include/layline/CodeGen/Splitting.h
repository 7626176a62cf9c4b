//===- Splitting.h - Move cold code out of the way --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_SPLITTING_H
#define LAYLINE_CODEGEN_SPLITTING_H

#include "layline/CodeGen/BlockGraph.h"

namespace layline {

/// Moves the cold nodes to the end of \p Nodes, and returns the first block of
/// the first of them. Returns null, and changes nothing, if they are too few
/// bytes to matter.
llvm::MachineBasicBlock *
moveColdLast(const BlockGraph &Graph,
             const llvm::MachineBlockFrequencyInfo &MBFI, Order &Nodes);

/// Returns why \p MF cannot have a cold part in a section of its own, if so.
std::optional<llvm::StringRef> whyNotSplit(const llvm::MachineFunction &MF,
                                           bool LLVMSplits);

/// Puts \p FirstCold and the blocks after it in the section .text.split.NAME,
/// under the symbol NAME.cold. This renumbers the blocks.
void splitAt(llvm::MachineBasicBlock &FirstCold);

} // namespace layline

#endif // LAYLINE_CODEGEN_SPLITTING_H
