//===- Reader.h - From remarks to a record ----------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_REPORT_READER_H
#define LAYLINE_REPORT_READER_H

#include "layline/Report/Record.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace layline {

/// Reads Layline's remarks from an optimisation record, in YAML or bitstream,
/// that was made with -layline-record-detail. Relative paths in it are taken
/// from \p Directory.
llvm::Expected<Record> readRemarks(llvm::StringRef Buffer,
                                   llvm::StringRef Directory);

} // namespace layline

#endif // LAYLINE_REPORT_READER_H
