//===- SparcSizes.h - Block sizes on SPARC ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_CODEGEN_SPARCSIZES_H
#define LAYLINE_LIB_CODEGEN_SPARCSIZES_H

#include <cstdint>

namespace llvm {
class MachineBasicBlock;
} // namespace llvm

namespace layline {

/// Returns the size that \p MBB will have once its delay slots are filled.
uint64_t sparcBlockSize(const llvm::MachineBasicBlock &MBB);

} // namespace layline

#endif // LAYLINE_LIB_CODEGEN_SPARCSIZES_H
