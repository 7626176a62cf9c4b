//===- MachinePipeline.h - Our passes under llc -passes ---------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_PLUGIN_MACHINEPIPELINE_H
#define LAYLINE_LIB_PLUGIN_MACHINEPIPELINE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
class PassBuilder;
class TargetMachine;
} // namespace llvm

namespace layline {

/// Runs \p Pipeline on the .mir file that \p Original came from, and prints the
/// result to \p OS, as llc -passes does. LLVM 22's llc never shows a plugin its
/// PassBuilder, so a plugin's machine pass can run there in no other way.
llvm::Error
runMachinePipeline(llvm::Module &Original, llvm::TargetMachine &TM,
                   llvm::StringRef Pipeline,
                   llvm::function_ref<void(llvm::PassBuilder &)> Register,
                   llvm::raw_ostream &OS);

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_MACHINEPIPELINE_H
