//===- Tune.h - Constants under measurement ---------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TUNE_H
#define LAYLINE_TUNE_H

#include "llvm/Support/CommandLine.h"

inline llvm::cl::list<std::string> TuneOpt("layline-tune",
                                           llvm::cl::CommaSeparated);

inline double tune(llvm::StringRef Name, double Default) {
  for (llvm::StringRef S : TuneOpt) {
    auto [K, V] = S.split('=');
    if (K == Name)
      V.getAsDouble(Default);
  }
  return Default;
}

#endif // LAYLINE_TUNE_H
