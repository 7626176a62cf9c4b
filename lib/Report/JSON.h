//===- JSON.h - Parts of the JSON that the page shares ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_REPORT_JSON_H
#define LAYLINE_LIB_REPORT_JSON_H

#include "layline/Report/Text.h"
#include "layline/Report/Writers.h"

namespace layline {

/// Writes a decimal figure as it was read, without binary noise in its tail.
void writeNumber(llvm::json::OStream &J, double Value);

/// Writes the report. \p Extend may add attributes to each function.
void writeReport(const Report &R, llvm::json::OStream &J,
                 llvm::function_ref<void(const FunctionRecord &)> Extend = {});

} // namespace layline

#endif // LAYLINE_LIB_REPORT_JSON_H
