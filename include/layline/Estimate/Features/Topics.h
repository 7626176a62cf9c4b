//===- Topics.h - What names and strings are about --------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_ESTIMATE_FEATURES_TOPICS_H
#define LAYLINE_ESTIMATE_FEATURES_TOPICS_H

#include "layline/Estimate/Features/Features.h"
#include "llvm/ADT/StringRef.h"

namespace layline {

/// Reads a symbol's name. Of a C++ function's, only the unqualified name.
Topics topicsOfName(llvm::StringRef Name);

/// Reads the start of a string literal.
Topics topicsOfText(llvm::StringRef Text);

} // namespace layline

#endif // LAYLINE_ESTIMATE_FEATURES_TOPICS_H
