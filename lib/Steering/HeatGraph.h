//===- HeatGraph.h - A call graph that keeps its heat -----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Inlining moves heat, and makes none. If a site has a quarter of the heat of
// all calls to its callee, then each call in the copy gets a quarter of the
// heat of its original, and the original keeps the rest.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_STEERING_HEATGRAPH_H
#define LAYLINE_LIB_STEERING_HEATGRAPH_H

#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace llvm {
class CallBase;
} // namespace llvm

namespace layline {

class Frequencies;

struct CallSite {
  /// Returns null once the call is gone.
  llvm::CallBase *call() const;
  /// Returns null unless the call is there, and the module defines its callee.
  llvm::Function *callee() const;
  /// Returns true if there is something to inline.
  bool hasBody() const { return callee() || (Handle && IsComparison); }

  llvm::WeakVH Handle;
  double Heat = 0;
  /// Sites are numbered as they are found.
  unsigned Number = 0;
  /// The locals of the inlined bodies that hold the call, in bytes.
  uint64_t FrameAround = 0;
  /// Whether it is the only call in its loop, and the callee makes none.
  bool IsLastInLoop = false;
  /// Whether FirstByte.h applies to it.
  bool IsComparison = false;
};

struct FunctionNode {
  unsigned size() const { return FirstSize + Growth; }

  unsigned FirstSize = 0, Growth = 0;
  /// The number of calls that have been inlined into it.
  unsigned Inlined = 0;
  /// Whether it is on a cycle of direct calls.
  bool IsRecursive = false;
  /// Whether it made no call when the graph was built.
  bool IsLeaf = false;
  llvm::SmallVector<CallSite *, 4> Inside, Incoming;
  /// Of all calls to it, those from out of sight included.
  double Heat = 0;
  /// A copy of its early exit, if it has one. That holds one use of it.
  llvm::Function *Exit = nullptr;
  double ExitProbability = 0;
};

class HeatGraph {
public:
  /// The module holds the copies of early exits for as long as this lives.
  HeatGraph(llvm::Module &M, llvm::FunctionAnalysisManager &FAM,
            Frequencies &Estimate);
  HeatGraph(const HeatGraph &) = delete;
  HeatGraph &operator=(const HeatGraph &) = delete;
  ~HeatGraph();

  std::deque<CallSite> &sites() { return Sites; }
  FunctionNode &operator[](const llvm::Function &F) { return Nodes.at(&F); }

  /// Replaces the call with \p Body, which is its callee or that one's Exit,
  /// and adds \p Cost to the caller's size. Returns the calls that this
  /// exposes, or nothing if LLVM refuses.
  std::optional<llvm::SmallVector<CallSite *>>
  inlineAt(CallSite &Site, llvm::Function &Body, unsigned Cost);

  /// The call stays, but leaves the graph.
  void compareFirstByteAt(CallSite &Site, unsigned Cost);

  /// Returns true if \p F was no longer needed, and is now deleted.
  bool deleteIfUnused(llvm::Function &F);

private:
  CallSite &addSite(llvm::CallBase &Call, double Heat);
  void findLastCallsInLoops(llvm::Function &F);
  void copyEarlyExits(Frequencies &Estimate);
  void grow(llvm::Function &F, unsigned Cost);
  void erase(llvm::Function &F);

  llvm::Module &M;
  llvm::FunctionAnalysisManager &FAM;
  llvm::DenseMap<const llvm::Function *, FunctionNode> Nodes;
  std::deque<CallSite> Sites;
};

} // namespace layline

#endif // LAYLINE_LIB_STEERING_HEATGRAPH_H
