//===- Checks.h - Reject malformed input ----------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_CHECKS_H
#define LAYLINE_LIB_LAYOUT_CHECKS_H

#include "layline/Layout/Score.h"

namespace layline {

/// The error for a graph that is malformed because of \p Reason.
llvm::Error malformed(const llvm::Twine &Reason);

/// Checks that nodes and edges can be numbered in 32 bits.
llvm::Error checkGraphSize(uint64_t NumNodes, uint64_t NumEdges);

/// Checks that both ends of the edge at \p Index exist.
llvm::Error checkEdge(size_t Index, uint64_t Src, uint64_t Dst,
                      size_t NumNodes);

/// Ends the program with a message unless the graph and the model are valid.
void requireValid(const FlowGraph &Graph, const ScoreModel &Model);

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_CHECKS_H
