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

/// Symbols, paths and source may hold any bytes, and JSON only UTF-8.
llvm::json::Value jsonText(llvm::StringRef Text);

/// Keeps a name from sending commands to the terminal.
std::string printable(llvm::StringRef Text);

} // namespace layline

#endif // LAYLINE_REPORT_TEXT_H
