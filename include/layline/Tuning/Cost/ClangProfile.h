//===- ClangProfile.h - Counts from clang's profiles ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only clang knows what the counters of its own profiles stand for. So it
// applies the profile to a copy of the module, and the counts are read from the
// branch weights there. For -fprofile-generate that happens after some inlining
// and simplification, through which debug locations lead back to the first
// blocks.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_CLANGPROFILE_H
#define LAYLINE_TUNING_COST_CLANGPROFILE_H

#include "layline/Tuning/Cost/Profile.h"

namespace layline {

/// Returns the counts for \p Source. \p Weighted is a copy of it after
/// markBlocks, to which clang has applied a profile of the kind \p Maker.
UnitCounts countsFromWeights(llvm::Module &Source, llvm::Module &Weighted,
                             Profile::Kind Maker);

} // namespace layline

#endif // LAYLINE_TUNING_COST_CLANGPROFILE_H
