//===- BlockSizes.h - Bytes of each machine block ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_BLOCKSIZES_H
#define LAYLINE_CODEGEN_BLOCKSIZES_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <memory>

namespace llvm {
class MachineFunction;
} // namespace llvm

namespace layline {

class X86Sizer;

enum class SizeModel {
  /// As close to the object file as the target allows.
  Exact,
  /// Four bytes an instruction, as LLVM's own ExtTSP assumes.
  Fixed
};

/// Sizes in bytes, without alignment padding, indexed by block number.
using BlockSizes = llvm::SmallVector<uint64_t, 32>;

/// Predicts how large blocks will be once they are emitted. One object serves
/// many functions, since an encoder is costly to set up.
class BlockSizer {
public:
  BlockSizer();
  BlockSizer(BlockSizer &&) noexcept;
  ~BlockSizer();

  void setModel(SizeModel New) { Model = New; }

  /// Returns the sizes for the order that \p MF has now: the width of a jump
  /// depends on how far it goes.
  BlockSizes measure(const llvm::MachineFunction &MF);

private:
  SizeModel Model = SizeModel::Exact;
  std::unique_ptr<X86Sizer> X86;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_BLOCKSIZES_H
