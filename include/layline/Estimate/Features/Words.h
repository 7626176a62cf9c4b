//===- Words.h - What names and strings say ---------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_WORDS_H
#define LAYLINE_ESTIMATE_FEATURES_WORDS_H

#include "layline/Estimate/Features/Features.h"
#include "llvm/ADT/StringRef.h"

namespace layline {

struct Meaning {
  Topics About = 0;
  llvm::SmallVector<Word, 4> Words;
};

/// Reads a symbol's name. Of a C++ function's, only the unqualified name.
Meaning readName(llvm::StringRef Name);

/// Reads the start of a string literal.
Meaning readText(llvm::StringRef Text);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_WORDS_H
