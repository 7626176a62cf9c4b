//===- BlockGraph.h - Machine blocks as a flow graph ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_CODEGEN_BLOCKGRAPH_H
#define LAYLINE_CODEGEN_BLOCKGRAPH_H

#include "layline/CodeGen/BlockSizes.h"
#include "layline/Layout/FlowGraph.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class MachineBasicBlock;
class MachineBlockFrequencyInfo;
} // namespace llvm

namespace layline {

/// A function as the solver sees it. A node is a run of blocks that must stay
/// together, and nodes are numbered in the function's present order, so every
/// order of nodes that starts with node 0 has the same control flow.
class BlockGraph {
public:
  BlockGraph(llvm::MachineFunction &MF, const BlockSizes &Sizes,
             const llvm::MachineBlockFrequencyInfo &MBFI);

  const FlowGraph &flow() const { return Flow; }

  auto blocks(uint32_t Node) const {
    return llvm::map_range(
        llvm::ArrayRef(Blocks).slice(NodeStarts[Node],
                                     NodeStarts[Node + 1] - NodeStarts[Node]),
        [](const Block &B) { return B.MBB; });
  }

  uint32_t nodeOf(const llvm::MachineBasicBlock &MBB) const;

  /// Moves the blocks into the order of \p Nodes and repairs their branches.
  /// The graph no longer describes the function afterwards.
  void apply(llvm::ArrayRef<uint32_t> Nodes);

private:
  struct Block {
    llvm::MachineBasicBlock *MBB;
    /// Whether the target can read, and so rewrite, the block's branches.
    bool Analyzable;
  };

  llvm::MachineFunction &MF;
  const llvm::MachineBlockFrequencyInfo &MBFI;
  FlowGraph Flow;
  /// In the order that the function had.
  llvm::SmallVector<Block, 32> Blocks;
  /// Node N is Blocks[NodeStarts[N]] up to Blocks[NodeStarts[N + 1]].
  llvm::SmallVector<uint32_t, 32> NodeStarts;
  /// By block number.
  llvm::SmallVector<uint32_t, 32> NodeOf;
};

} // namespace layline

#endif // LAYLINE_CODEGEN_BLOCKGRAPH_H
