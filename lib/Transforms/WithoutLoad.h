//===- WithoutLoad.h - Promote with no load before the loop -----*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TRANSFORMS_WITHOUTLOAD_H
#define LAYLINE_LIB_TRANSFORMS_WITHOUTLOAD_H

#include "Promotable.h"

namespace llvm {
class AAResults;
class MemoryLocation;
} // namespace llvm

namespace layline {

/// Returns a value that \p Location is sure to hold when \p L starts, or null.
/// GVN leaves such a value where it has moved a load to the loop's end.
llvm::Value *findInitialValue(const llvm::Loop &L,
                              const llvm::MemoryLocation &Location,
                              llvm::Type *Type, llvm::AAResults &Aliases);

/// Returns the operation, if the loop does nothing with \p P but `P op= X`, in
/// an order that does not matter.
std::optional<llvm::Instruction::BinaryOps>
findAccumulation(const Promotable &P);

} // namespace layline

#endif // LAYLINE_LIB_TRANSFORMS_WITHOUTLOAD_H
