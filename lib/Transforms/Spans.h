//===- Spans.h - Bound what a loop will access ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's LoopAccessAnalysis bounds only addresses that move by a fixed step.
// This also bounds an index that is masked, that is read from a narrow type, or
// that moves on in only some iterations. It relies on no promise that the loop
// ends or that a sum does not wrap: it tests those at run time.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TRANSFORMS_SPANS_H
#define LAYLINE_LIB_TRANSFORMS_SPANS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace layline {

/// Leaves a constant offset out of the cast. An address that is itself cast is
/// no longer folded into its accesses.
llvm::Value *toInteger(llvm::Value *Address, llvm::IRBuilder<> &B);

/// The numbers from Low to Low + Length, modulo their width.
struct Span {
  /// An integer, also for a span of pointers.
  llvm::Value *Low;
  /// An i64 of at most so many bits.
  llvm::Value *Length;
  unsigned Bits;
};

/// Puts code in the preheader of a loop. What that computes is right if
/// assumptions() is true.
class SpanBuilder {
public:
  SpanBuilder(llvm::Loop &L, llvm::ScalarEvolution &SE);

  /// Returns the most times that the loop can go back to its header, as an i64,
  /// or null. Comes before the rest.
  llvm::Value *countTurns(const llvm::DominatorTree &Dominators);

  /// Returns a span of all the values that \p S has in the loop.
  std::optional<Span> of(const llvm::SCEV *S);

  llvm::Value *assumptions() const { return Assumed; }

  llvm::IRBuilder<> B;

private:
  llvm::Value *countTurns(llvm::Value *Condition, bool StaysIf);
  std::optional<Span> ofRecurrence(const llvm::SCEVAddRecExpr &S);
  std::optional<Span> ofSum(const llvm::SCEVAddExpr &S);
  std::optional<Span> ofProduct(const llvm::SCEVMulExpr &S);
  std::optional<Span> ofCast(const llvm::SCEVCastExpr &S);
  std::optional<Span> ofUnknown(const llvm::SCEVUnknown &S);
  std::optional<uint64_t> maxAdvance(const llvm::SCEV *S,
                                     const llvm::PHINode &From, unsigned &Left);
  llvm::Value *expand(const llvm::SCEV *S);
  void assume(llvm::Value *Condition);
  llvm::Value *assumeBits(llvm::Value *V, unsigned Bits);

  llvm::Loop &L;
  llvm::ScalarEvolution &SE;
  llvm::SCEVExpander Expander;
  llvm::Value *Turns = nullptr, *Assumed;
  unsigned NumParts = 0;
};

} // namespace layline

#endif // LAYLINE_LIB_TRANSFORMS_SPANS_H
