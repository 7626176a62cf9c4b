//===- Measured.h - What a list has measured --------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The entries of a list end as function attributes and branch weights. LLVM
// keeps both up through the optimiser, and bitcode carries them to an LTO link.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_MEASURED_H
#define LAYLINE_SUPPORT_MEASURED_H

#include "layline/Support/List.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace layline {

/// The function attribute, and the option, that name the passes to leave out.
inline constexpr llvm::StringLiteral SkipAttribute = "layline-skip";

/// Applies the entries of \p L to \p M, the front end's output, and passes each
/// that fits to \p Fits. Attributes, hints and weights that are there stay.
void applyEntries(const List &L, llvm::Module &M,
                  llvm::function_ref<void(const ListEntry &)> Fits);

/// Returns the heat that a list gives \p F. That of an idle function is zero.
std::optional<MeasuredHeat> measuredHeat(const llvm::Function &F);

/// Says that \p F took no time worth speaking of, unless it has a heat.
void markIdle(llvm::Function &F);
bool isIdle(const llvm::Function &F);

} // namespace layline

#endif // LAYLINE_SUPPORT_MEASURED_H
