//===- CallFrequencies.h - How often functions run --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_CALLFREQUENCIES_H
#define LAYLINE_ESTIMATE_CALLFREQUENCIES_H

#include "llvm/ADT/MapVector.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace layline {

struct FunctionFrequency {
  /// Calls to it, if everything that can be called from outside the module is
  /// called once. Start-up is not counted.
  double Running = 0;
  /// Calls to it from the module's constructors.
  double StartUp = 0;
  /// Calls that it makes each time that it runs.
  llvm::MapVector<llvm::Function *, double> Callees;
};

using CallFrequencies = llvm::MapVector<llvm::Function *, FunctionFrequency>;

/// Propagates the branch weights in \p M over its call graph. The result holds
/// the functions that \p M defines, in its order.
CallFrequencies estimateCallFrequencies(llvm::Module &M);

} // namespace layline

#endif // LAYLINE_ESTIMATE_CALLFREQUENCIES_H
