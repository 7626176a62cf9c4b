//===- Adaptors.h - One pass, for both pass managers ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// In LLVM 22, opt and the optimiser use the new pass manager, and the back end
// the legacy one. A pass of the back end is written once, and these adaptors
// present it to either.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_ADAPTORS_H
#define LAYLINE_HOST_ADAPTORS_H

#include "layline/Host/BackEnd.h"
#include "layline/Host/NamedPass.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachinePassManager.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Passes/PassBuilder.h"

namespace layline::host {

/// The base of a pass of the back end, which has a constant Name, and
/// one of these functions. Each returns true if it changed the code.
/// Under opt, the target is null.
///   bool run(Module &, const TargetMachine *);
///   bool run(MachineFunction &, ProfileSummaryInfo *);
struct BackEndPass {
  /// Such a pass changes no code, and is never skipped.
  static constexpr bool IsPassive = false;
  /// Is called after the last function.
  void finish(llvm::Module &) {}
};

template <typename PassT>
struct NewModulePass : NamedPass<NewModulePass<PassT>> {
  static constexpr llvm::StringLiteral Name = PassT::Name;

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &) {
    return PassT().run(M, nullptr) ? llvm::PreservedAnalyses::none()
                                   : llvm::PreservedAnalyses::all();
  }
};

template <typename PassT>
struct NewMachinePass : NamedPass<NewMachinePass<PassT>> {
  static constexpr llvm::StringLiteral Name = PassT::Name;

  llvm::PreservedAnalyses run(llvm::MachineFunction &MF,
                              llvm::MachineFunctionAnalysisManager &MFAM) {
    using namespace llvm;
    auto *PSI = MFAM.getResult<ModuleAnalysisManagerMachineFunctionProxy>(MF)
                    .getCachedResult<ProfileSummaryAnalysis>(
                        *MF.getFunction().getParent());
    return Impl.run(MF, PSI) ? getMachineFunctionPassPreservedAnalyses()
                             : PreservedAnalyses::all();
  }

  PassT Impl;
};

template <typename PassT> struct LegacyModulePass : llvm::ModulePass {
  static inline char ID = 0;

  LegacyModulePass() : ModulePass(ID) {}

  bool runOnModule(llvm::Module &M) override {
    auto *Config = getAnalysisIfAvailable<llvm::TargetPassConfig>();
    return !skipModule(M) &&
           PassT().run(M, Config
                              ? &Config->template getTM<llvm::TargetMachine>()
                              : nullptr);
  }
};

template <typename PassT> struct LegacyMachinePass : llvm::MachineFunctionPass {
  static inline char ID = 0;

  LegacyMachinePass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(llvm::AnalysisUsage &AU) const override {
    AU.addRequired<llvm::ProfileSummaryInfoWrapperPass>();
    if (PassT::IsPassive)
      AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(llvm::MachineFunction &MF) override {
    // The pass turns optnone away itself, so that it can say so in a remark.
    const llvm::Function &F = MF.getFunction();
    if (!PassT::IsPassive && !F.hasOptNone() && skipFunction(F))
      return false;
    return Impl.run(
        MF, &getAnalysis<llvm::ProfileSummaryInfoWrapperPass>().getPSI());
  }

  bool doFinalization(llvm::Module &M) override {
    Impl.finish(M);
    return false;
  }

  PassT Impl;
};

inline bool knowsPass(llvm::PassBuilder &PB, llvm::StringRef Name) {
  llvm::ModulePassManager Unused;
  return !errorToBool(PB.parsePassPipeline(Unused, Name));
}

/// Lets the text of a pipeline, and options such as -print-after, name each of
/// \p PassTs. Each is made from the PassBuilder if it can be, and otherwise
/// from
/// \p Arguments.
template <typename ManagerT, typename... PassTs, typename... ArgumentTs>
void registerNames(llvm::PassBuilder &PB, ArgumentTs... Arguments) {
  auto Add = [&PB, Arguments...](llvm::StringRef Name, ManagerT &Manager,
                                 auto *Tag) {
    using PassT = std::remove_pointer_t<decltype(Tag)>;
    if (Name != PassT::Name)
      return false;
    if constexpr (std::is_constructible_v<PassT, llvm::PassBuilder &>)
      Manager.addPass(PassT(PB));
    else
      Manager.addPass(PassT(Arguments...));
    return true;
  };
  PB.registerPipelineParsingCallback(
      [Add](llvm::StringRef Name, ManagerT &Manager,
            llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
        return (Add(Name, Manager, static_cast<PassTs *>(nullptr)) || ...);
      });
  if (auto *Callbacks = PB.getPassInstrumentationCallbacks())
    (Callbacks->addClassToPassName(PassTs::name(), PassTs::Name), ...);
}

/// The legacy pass for \p PassT, by what it runs on.
template <typename PassT>
using LegacyPass = std::conditional_t<
    std::is_invocable_v<decltype(&PassT::run), PassT &, llvm::Module &,
                        const llvm::TargetMachine *>,
    LegacyModulePass<PassT>, LegacyMachinePass<PassT>>;

/// Lets llc name each of \p PassTs. To be called once in a process.
template <typename... PassTs> void registerLegacyNames() {
  // The registry keeps pointers to these.
  (new llvm::RegisterPass<LegacyPass<PassTs>>(PassTs::Name, PassTs::Name), ...);
}

template <typename... PassTs>
void insert(llvm::TargetPassConfig &Config, BackEndPoint Point) {
  (insertPass(Config, Point, &LegacyPass<PassTs>::ID), ...);
}

} // namespace layline::host

#endif // LAYLINE_HOST_ADAPTORS_H
