//===- Text.h - Users' text in our output -----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_REPORT_TEXT_H
#define LAYLINE_REPORT_TEXT_H

#include "llvm/Support/JSON.h"

namespace layline {

/// Returns \p Text with invalid UTF-8 replaced, since JSON allows no other.
llvm::json::Value jsonText(llvm::StringRef Text);

/// Returns \p Text, escaped if it could send commands to a terminal.
std::string printable(llvm::StringRef Text);

/// Returns the words of \p Text, with one space between them.
std::string oneLine(llvm::StringRef Text);

} // namespace layline

#endif // LAYLINE_REPORT_TEXT_H
