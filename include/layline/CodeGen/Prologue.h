//===- Prologue.h - Orders that can be unwound ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An unwind table is read from the top of its function down. On AArch64 and
// RISC-V, LLVM's CFIFixup pass corrects it for the blocks that stand behind the
// prologue, and takes all that stand before it to have no frame.
// Shrink-wrapping moves the prologue out of the entry block, so an order can
// break that:
//
//   entry:  cbnz w0, save          entry:  cbnz w0, save
//           ret                            ret
//   work:   bl thrower     ==>     save:   str x30, [sp, #-16]!
//           ...                            b work
//   save:   str x30, [sp, #-16]!   work:   bl thrower
//           b work                         ...
//
// On the left, an exception from the call is unwound as if nothing had been
// saved. CFIFixup also knows only one prologue, though tail duplication may
// make two. LLVM runs into both faults by itself, but under other weights it
// does so in other functions.
//
// On RISC-V, CFIFixup cannot say that a frame is gone either. A block without
// one must not follow a block that ends with one, or a backtrace from a signal
// handler goes wrong there.
//
// x86 repairs its tables for any order, and SPARC does not shrink-wrap.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_PROLOGUE_H
#define LAYLINE_CODEGEN_PROLOGUE_H

#include "layline/CodeGen/BlockGraph.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace layline {

/// Whether \p MBB has a part of the prologue, or of an epilogue.
bool setsUpFrame(const llvm::MachineBasicBlock &MBB);
bool destroysFrame(const llvm::MachineBasicBlock &MBB);

/// Keeps LLVM from copying a shrink-wrapped prologue, until unpinPrologue. Both
/// return true if \p MF changed.
bool pinPrologue(llvm::MachineFunction &MF);
bool unpinPrologue(llvm::MachineFunction &MF);

/// The blocks that the unwind table of a function needs in a certain place.
class PrologueConstraint {
public:
  explicit PrologueConstraint(const llvm::MachineFunction &MF);

  /// Returns true if the present order of \p MF needs no change.
  bool isMetBy(const llvm::MachineFunction &MF) const;

  /// Changes the order \p Nodes of \p Graph as little as it takes for the
  /// function to unwind correctly. An order that does is left as it is.
  void enforce(const BlockGraph &Graph, Order &Nodes) const;

private:
  void putPrologueFirst(const BlockGraph &Graph, Order &Nodes) const;
  void gatherFrameless(const BlockGraph &Graph, Order &Nodes) const;

  /// The blocks that set up the frame, each before those that it leads to.
  llvm::SmallVector<const llvm::MachineBasicBlock *, 2> Prologue;
  using BlockSet = llvm::SmallPtrSet<const llvm::MachineBasicBlock *, 8>;
  /// The blocks that can be reached without passing the prologue.
  BlockSet BeforePrologue;
  /// On RISC-V, the blocks that begin and that end without a frame.
  BlockSet BeginsFrameless, EndsFrameless;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_PROLOGUE_H
