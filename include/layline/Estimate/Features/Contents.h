//===- Contents.h - What blocks, regions and loops contain ------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_CONTENTS_H
#define LAYLINE_ESTIMATE_FEATURES_CONTENTS_H

#include "layline/Estimate/Features/FunctionFacts.h"
#include "layline/Estimate/Features/ModuleFacts.h"

namespace llvm {
class LoadInst;
class StoreInst;
} // namespace llvm

namespace layline {

/// A value with more uses than this is not followed at all: stopping part way
/// would make the result depend on the order of its use list.
inline constexpr unsigned MaxUses = 48;

/// Totals over a set of blocks.
struct Tally {
  Tally &operator+=(const Tally &Other);

  unsigned Size = 0;
  unsigned Blocks = 0;
  unsigned Calls = 0;
  unsigned Loads = 0;
  unsigned Stores = 0;
  unsigned Loops = 0;
  unsigned RareBlocks = 0;
  Topics About = 0;
};

struct BlockContents {
  Tally Own;
  /// Of the block and all that it dominates.
  Tally Region;
  const llvm::Function *FirstCallee = nullptr;
  /// Its index in the function, which mostly follows the source.
  unsigned Position = 0;
  unsigned Predecessors = 0;
};

struct LoopContents {
  Tally Own;
  unsigned Phis = 0;
  unsigned Exits = 0;
  LoopMarks History = {};
};

/// Reads a function once, so that each question about it takes constant time.
class Contents {
public:
  Contents(const llvm::Function &F, const FunctionFacts &Facts,
           ModuleFacts &Module);

  const BlockContents &of(const llvm::BasicBlock &BB) const {
    return Blocks[BB.getNumber()];
  }
  LoopContents of(const llvm::Loop &L) const { return Loops.lookup(&L); }

  /// Returns the function's first few stores to the address that \p Load reads.
  llvm::ArrayRef<const llvm::StoreInst *>
  storesTo(const llvm::LoadInst &Load) const;

  unsigned numBlocks() const { return NumBlocks; }

private:
  void readBlock(const llvm::BasicBlock &BB, ModuleFacts &Module);

  /// A base and a constant offset.
  using Address = std::pair<const llvm::Value *, int64_t>;

  unsigned NumBlocks = 0;
  std::vector<BlockContents> Blocks;
  llvm::DenseMap<const llvm::Loop *, LoopContents> Loops;
  llvm::DenseMap<Address, llvm::SmallVector<const llvm::StoreInst *, 2>> Stores;
};

/// Splits the address of a load or a store into a base and a constant offset.
std::pair<const llvm::Value *, int64_t>
addressOf(const llvm::Instruction &Access);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_CONTENTS_H
