//===- Checks.cpp - Reject malformed input --------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Checks.h"
#include "llvm/ADT/Twine.h"
#include <cmath>

using namespace llvm;
using namespace layline;

Error layline::malformed(const Twine &Reason) {
  return createStringError("malformed flow graph: " + Reason);
}

Error layline::checkGraphSize(uint64_t NumNodes, uint64_t NumEdges) {
  if (NumNodes > INT32_MAX || NumEdges > INT32_MAX)
    return malformed("more than " + Twine(INT32_MAX) + " nodes or edges");
  return Error::success();
}

Error layline::checkEdge(size_t Index, uint64_t Src, uint64_t Dst,
                         size_t NumNodes) {
  if (Src < NumNodes && Dst < NumNodes)
    return Error::success();
  return malformed("edge " + Twine(Index) + " goes from node " + Twine(Src) +
                   " to node " + Twine(Dst) + ", but there are " +
                   Twine(NumNodes) + " nodes");
}

Error layline::checkGraph(const FlowGraph &Graph) {
  if (Error Err = checkGraphSize(Graph.Sizes.size(), Graph.Edges.size()))
    return Err;
  for (size_t I = 0; I < Graph.Edges.size(); ++I)
    if (Error Err = checkEdge(I, Graph.Edges[I].Src, Graph.Edges[I].Dst,
                              Graph.Sizes.size()))
      return Err;
  return Error::success();
}

void layline::requireValid(const FlowGraph &Graph, const ScoreModel &Model) {
  if (Error Err = checkGraph(Graph))
    reportFatalUsageError(std::move(Err));
  for (double Weight : {Model.ConditionalFallThroughWeight,
                        Model.UnconditionalFallThroughWeight,
                        Model.ForwardWeight, Model.BackwardWeight})
    if (!std::isfinite(Weight) || Weight < 0)
      reportFatalUsageError("a score weight is negative or not finite");
}
