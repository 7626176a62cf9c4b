//===- X86Sizes.h - Block sizes on x86-64 and IA-32 -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_CODEGEN_X86SIZES_H
#define LAYLINE_LIB_CODEGEN_X86SIZES_H

#include "layline/CodeGen/BlockSizes.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"

namespace llvm {
class MachineInstr;
class TargetMachine;
} // namespace llvm

namespace layline {

/// X86 has no table of sizes, so this encodes each instruction.
class X86Sizer {
public:
  explicit X86Sizer(const llvm::TargetMachine &TM);

  BlockSizes measure(const llvm::MachineFunction &MF);

private:
  unsigned instrSize(const llvm::MachineInstr &MI);

  bool Is64Bit;
  /// Our own, so that encoding leaves no trace in the module's context.
  llvm::MCContext Context;
  std::unique_ptr<llvm::MCCodeEmitter> Emitter;
};

} // namespace layline

#endif // LAYLINE_LIB_CODEGEN_X86SIZES_H
