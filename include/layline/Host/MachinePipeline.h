//===- MachinePipeline.h - Our passes under llc -passes ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_MACHINEPIPELINE_H
#define LAYLINE_HOST_MACHINEPIPELINE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/CodeGen.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm {
class Module;
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace layline {

/// Does the work of llc -passes if that names one of our passes, and returns
/// true then: runs the pipeline on the .mir file that \p M came from, and
/// prints the result to \p OS. LLVM 22's llc never shows a plugin its
/// PassBuilder, so
/// \p Register is called with one of our own.
bool takeOverFromLLC(llvm::Module &M, llvm::TargetMachine &TM,
                     llvm::function_ref<void(llvm::PassBuilder &)> Register,
                     llvm::raw_ostream &OS);

/// The same, as a plugin's callback before code generation.
template <void (*Register)(llvm::PassBuilder &)>
bool takeOverFromLLC(llvm::Module &M, llvm::TargetMachine &TM,
                     llvm::CodeGenFileType, llvm::raw_pwrite_stream &OS) {
  return takeOverFromLLC(M, TM, Register, OS);
}

} // namespace layline

#endif // LAYLINE_HOST_MACHINEPIPELINE_H
