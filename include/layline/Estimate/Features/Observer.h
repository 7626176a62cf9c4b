//===- Observer.h - Compute the features of a branch ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_OBSERVER_H
#define LAYLINE_ESTIMATE_FEATURES_OBSERVER_H

#include "layline/Estimate/Features/Condition.h"
#include "layline/Estimate/Features/Contents.h"

namespace layline {

/// Observes the branches of one function. The same code runs before inlining
/// and before instruction selection.
class Observer {
public:
  Observer(const llvm::Function &F, const FunctionFacts &Facts,
           ModuleFacts &Module)
      : Facts(Facts), Module(Module), Body(F, Facts, Module) {}

  /// Observes a conditional branch or a select, whose condition is \p C.
  Observation observeTwoWay(const llvm::Instruction &I, const Condition &C);

  /// Observes each distinct successor of a switch or an indirectbr.
  void observeCases(
      const llvm::Instruction &I,
      llvm::function_ref<void(const llvm::BasicBlock &, const Observation &)>
          Visit);

private:
  ContextFeatures observeContext(const llvm::Instruction &I, BranchKind Kind,
                                 const Test &First);

  const FunctionFacts &Facts;
  ModuleFacts &Module;
  Contents Body;
};

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_OBSERVER_H
