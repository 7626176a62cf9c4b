//===- Counts.h - A profile's counts for one file ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_COUNTS_H
#define LAYLINE_TOOLS_LAYLINE_COUNTS_H

#include "Compiler.h"
#include "layline/Tuning/Cost/Profile.h"

namespace layline {

/// Returns what \p Counts, of any kind, knows of \p M, which the front end has
/// made from \p U. Thread-safe.
llvm::Expected<UnitCounts> countUnit(const Compiler &Clang, Unit U,
                                     llvm::Module &M, const Profile &Counts);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_COUNTS_H
