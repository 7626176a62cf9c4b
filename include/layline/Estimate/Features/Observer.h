//===- Observer.h - Turn a choice into features -----------------*- C++ -*-===//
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

/// Observes the choices of one function. The same code runs before inlining and
/// before instruction selection.
class Observer {
public:
  Observer(const llvm::Function &F, const FunctionFacts &Facts,
           ModuleFacts &Module)
      : Facts(Facts), Module(Module), Body(F, Facts, Module) {}

  /// Observes a conditional branch or a select.
  Observation twoWay(const llvm::Instruction &I, const Condition &C);

  /// Observes each distinct successor of a switch or an indirect branch.
  void eachWay(
      const llvm::Instruction &I,
      llvm::function_ref<void(const llvm::BasicBlock &, Observation &)> Visit);

private:
  void observeContext(const llvm::Instruction &I, ChoiceKind Kind,
                      Observation &O);
  void observeTest(const llvm::Instruction &I, const Test &T, unsigned Slot,
                   Observation &O);
  void observeWay(const llvm::BasicBlock &From, const llvm::BasicBlock &To,
                  const llvm::BasicBlock *Other, const Test &T, unsigned Slot,
                  Observation &O);

  const FunctionFacts &Facts;
  ModuleFacts &Module;
  Contents Body;
};

TypeKind typeKind(const llvm::Type &T);
ConstantKind constantKind(int64_t Number, bool MayBeCharacter);

inline void addWords(llvm::ArrayRef<Word> Words, WordPlace Place,
                     Observation &O) {
  for (Word W : Words) {
    W |= static_cast<Word>(Place) << WordPlaceShift;
    if (!llvm::is_contained(O.Words, W))
      O.Words.push_back(W);
  }
}

/// A value with more uses than this is not followed: to stop early would make
/// the result depend on the order of the use list.
inline constexpr unsigned MaxUses = 48;

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_OBSERVER_H
