//===- Errors.h - Report an error to the compiler ---------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_SUPPORT_ERRORS_H
#define LAYLINE_SUPPORT_ERRORS_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace layline {

/// Makes \p E, if it is a failure, an error of the compilation, which then
/// leaves no output. Several passes can meet one mistake, so only the first
/// error is reported.
inline void reportFirstError(llvm::Module &M, llvm::Error E) {
  if (!E || M.getContext().getDiagHandlerPtr()->HasErrors)
    return llvm::consumeError(std::move(E));
  M.getContext().emitError("layline: " + toString(std::move(E)));
}

} // namespace layline

#endif // LAYLINE_SUPPORT_ERRORS_H
