//===- Instrument.h - Build a program that counts ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_INSTRUMENT_H
#define LAYLINE_TOOLS_LAYLINE_INSTRUMENT_H

#include "Invocation.h"

namespace layline {

/// Returns the program of \p Call, built to write a profile.
llvm::Expected<std::string>
buildInstrumented(Invocation &Call, std::vector<std::string> LinkFlags = {});

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INSTRUMENT_H
