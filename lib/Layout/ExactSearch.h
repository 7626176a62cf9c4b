//===- ExactSearch.h - The best order of a small function -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_LAYOUT_EXACTSEARCH_H
#define LAYLINE_LIB_LAYOUT_EXACTSEARCH_H

#include "Problem.h"
#include <optional>

namespace layline {

constexpr uint32_t MaxExactNodes = 10;

/// The best order with the entry first. Time and memory double with each node.
/// Returns nothing if a node is empty, or if a jump could be too long to score.
std::optional<Order> searchExactly(const Problem &P);

} // namespace layline

#endif // LAYLINE_LIB_LAYOUT_EXACTSEARCH_H
