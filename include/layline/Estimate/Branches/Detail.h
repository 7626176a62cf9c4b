//===- Detail.h - Remarks for the report ------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_BRANCHES_DETAIL_H
#define LAYLINE_ESTIMATE_BRANCHES_DETAIL_H

namespace llvm {
class Module;
} // namespace llvm

namespace layline {

/// Adds to the optimisation record what `layline report` needs and a reader of
/// remarks does not: how often a profile saw each edge taken, and, once \p M is
/// laid out, every block. Must be called before any estimate.
void recordDetail(llvm::Module &M);

/// Returns true if recordDetail was called for \p M.
bool wantsDetail(const llvm::Module &M);

} // namespace layline

#endif // LAYLINE_ESTIMATE_BRANCHES_DETAIL_H
