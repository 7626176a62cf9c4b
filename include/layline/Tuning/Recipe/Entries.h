//===- Entries.h - What is worth listing ------------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A profile has thousands of counts, but a few hundred hold nearly all that the
// compiler can use. These functions pick them, as entries for a list. Entries
// come in the order of their names and places, so that a new run gives a short
// diff.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_RECIPE_ENTRIES_H
#define LAYLINE_TUNING_RECIPE_ENTRIES_H

#include "layline/Support/List.h"
#include "layline/Tuning/Cost/ProgramCost.h"

namespace layline {

/// Returns the text of a line of source, or nothing.
using LineReader = llvm::function_ref<llvm::StringRef(const SourceLine &)>;

/// Returns the branches whose guesses are furthest from the profile, times how
/// often they ran. Equal tests in a function share an entry if they agree.
std::vector<ListEntry> branchEntries(llvm::ArrayRef<SourceUnit> Units,
                                     LineReader ReadLine);

/// Returns the entry for \p Branch of \p F, under the shortest key that serves.
/// Its value is empty if no line can hold it.
ListEntry entryFor(const SourceFunction &F, const CountedBranch &Branch);

/// Returns the functions of \p Build that take the time or the calls. \p Build
/// should lack Layline's inlining, which the entries are to steer.
std::vector<ListEntry> heatEntries(const ProgramCost &Build);

/// Returns the cost of each function of \p Build, by plainName.
llvm::StringMap<double> costsByName(const ProgramCost &Build);

} // namespace layline

#endif // LAYLINE_TUNING_RECIPE_ENTRIES_H
