//===- Instrument.h - Make a program count ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNING_COST_INSTRUMENT_H
#define LAYLINE_TUNING_COST_INSTRUMENT_H

#include "llvm/ADT/StringSet.h"

namespace llvm {
class Module;
} // namespace llvm

namespace layline {

/// Makes \p M count its blocks, and time its calls to functions that are not
/// in \p Defined.
void instrumentModule(llvm::Module &M, const llvm::StringSet<> &Defined);

/// Returns the C source that an instrumented program must be linked with.
llvm::StringRef runtimeSource();

} // namespace layline

#endif // LAYLINE_TUNING_COST_INSTRUMENT_H
