//===- FlowCounts.h - Counts of blocks and edges ----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Layline's profiles count blocks, and clang's count edges. As much flows out
// of a block as into it, so each kind gives the other:
//
//       A 10
//      /    \        A->B = 7, since B has no other way in
//     B 7    |   =>   A->C = 10 - 7
//      \    /         C    = 7 + 3
//        C
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_TUNING_COST_FLOWCOUNTS_H
#define LAYLINE_LIB_TUNING_COST_FLOWCOUNTS_H

#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace llvm {
class BasicBlock;
class Function;
} // namespace llvm

namespace layline {

class FlowCounts {
public:
  /// The blocks of \p F must keep their numbers while this lives.
  explicit FlowCounts(const llvm::Function &F);

  void setRuns(const llvm::BasicBlock &BB, double Runs);
  /// Adds to the count of the edge to the successor of that index.
  void addToEdge(const llvm::BasicBlock &BB, unsigned Successor, double Runs);

  /// Derives the other counts. Where that is not possible, it splits a block's
  /// runs evenly.
  void complete();

  double runs(const llvm::BasicBlock &BB) const;

  /// Returns the count for each successor, or nothing if they were guessed. Of
  /// several edges to one block, the first has the count of all.
  llvm::SmallVector<double, 2> edges(const llvm::BasicBlock &BB) const;

private:
  struct Edge {
    unsigned From, To;
    std::optional<double> Runs;
  };
  /// The edges into a block, or those out of it.
  struct Side {
    llvm::SmallVector<unsigned, 2> Edges;
    unsigned Unknown = 0;
    double Sum = 0;
  };
  struct Block {
    std::optional<double> Runs;
    Side In, Out;
    /// The edge of each successor.
    llvm::SmallVector<unsigned, 2> Successors;
    bool IsGuessed = false;
  };

  void add(Edge &E, double Runs);
  void spread(double Runs, Side &Over);
  void propagate();

  const llvm::Function &F;
  std::vector<Block> Blocks;
  std::vector<Edge> Edges;
  /// Blocks of which something new is known.
  std::vector<unsigned> Pending;
};

} // namespace layline

#endif // LAYLINE_LIB_TUNING_COST_FLOWCOUNTS_H
