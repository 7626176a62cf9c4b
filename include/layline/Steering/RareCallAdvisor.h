//===- RareCallAdvisor.h - Keep rare calls from being inlined ---*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM inlines a small callee wherever it is called, and much of that is on
// paths that report an error or set something up:
//
//   if (!File) {
//     warn("cannot open %s", Path);
//     closeAll(State);               // Stays a call.
//   }
//
// The code that this saves goes to the budget for hot calls. To keep a wrong
// guess cheap, a call is kept only outside loops, and only if a call would be
// left there anyway. So no loop loses its vectors, and no leaf function gains a
// frame.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_STEERING_RARECALLADVISOR_H
#define LAYLINE_STEERING_RARECALLADVISOR_H

#include "llvm/Analysis/InlineAdvisor.h"

namespace layline {

/// Gives LLVM's own advice, but for rare calls in the functions that \p Wanted
/// accepts.
llvm::InlineAdvisor *
createRareCallAdvisor(llvm::Module &M, llvm::FunctionAnalysisManager &FAM,
                      llvm::InlineParams Params, llvm::InlineContext Context,
                      bool (*Wanted)(const llvm::Function &));

/// Makes LLVM's inliner take that advice. LLVM wants a factory without state.
template <bool (*Wanted)(const llvm::Function &)>
void registerRareCallAdvisor(llvm::ModuleAnalysisManager &MAM) {
  MAM.registerPass([] {
    return llvm::PluginInlineAdvisorAnalysis(
        [](llvm::Module &M, llvm::FunctionAnalysisManager &FAM,
           llvm::InlineParams Params, llvm::InlineContext Context) {
          return createRareCallAdvisor(M, FAM, Params, Context, Wanted);
        });
  });
}

/// Returns true if LLVM would have inlined \p Call, but for that advice.
bool wasKeptAsRare(const llvm::CallBase &Call);

} // namespace layline

#endif // LAYLINE_STEERING_RARECALLADVISOR_H
