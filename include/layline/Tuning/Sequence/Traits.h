//===- Traits.h - What a sequence is chosen by ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_SEQUENCE_TRAITS_H
#define LAYLINE_TUNING_SEQUENCE_TRAITS_H

#include "llvm/ADT/StringRef.h"
#include <array>

namespace llvm {
class Function;
class LoopInfo;
} // namespace llvm

namespace layline {

/// docs/pipelines.md defines each.
inline constexpr std::array<llvm::StringLiteral, 9> TraitNames = {
    "density",     "loop-depth", "calls",         "size",  "block-size",
    "float-share", "load-share", "address-share", "rarity"};

using Traits = std::array<double, TraitNames.size()>;

/// \p F has had its calls inlined, and is not simplified yet.
Traits traitsOf(const llvm::Function &F, const llvm::LoopInfo &Loops);

} // namespace layline

#endif // LAYLINE_TUNING_SEQUENCE_TRAITS_H
