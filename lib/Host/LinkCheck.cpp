//===- LinkCheck.cpp - Warn of a link without the plugin ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Host/LinkCheck.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace layline;

static constexpr StringLiteral CalleeName = "__layline_is_missing";
static constexpr StringLiteral LinkFlags =
    "-fuse-ld=lld -Wl,--load-pass-plugin=PATH/libLayline.so";

/// Other front ends, such as rustc, run their own links.
static bool isFromClang(const Module &M) {
  const NamedMDNode *Makers = M.getNamedMetadata("llvm.ident");
  return Makers && any_of(Makers->operands(), [](const MDNode *Maker) {
           return cast<MDString>(Maker->getOperand(0))
               ->getString()
               .contains("clang");
         });
}

void host::addLinkCheck(Module &M, bool IsPromised) {
  if (!isFromClang(M) || M.getFunction(LinkCheckName))
    return;
  LLVMContext &Context = M.getContext();
  if (!IsPromised)
    Context.diagnose(DiagnosticInfoGeneric(
        "layline: with -flto the linker generates the code, and -fpass-plugin "
        "does not reach it. Link with " +
            LinkFlags +
            " and compile with -Xclang -mllvm -Xclang -layline-lto, or use "
            "--config PREFIX/share/layline/layline-lto.cfg for both",
        DS_Warning));

  // A link keeps one copy of these, and so warns once. As they are weak, no
  // pass may assume that the call does nothing.
  auto Define = [&](StringRef Name, Function *Callee) {
    Function *F = Function::Create(
        FunctionType::get(Type::getVoidTy(Context), /*isVarArg=*/false),
        GlobalValue::WeakAnyLinkage, Name, M);
    F->setVisibility(GlobalValue::HiddenVisibility);
    F->setComdat(M.getOrInsertComdat(LinkCheckName));
    for (auto Kind :
         {Attribute::NoInline, Attribute::OptimizeNone, Attribute::NoUnwind,
          Attribute::NoProfile, Attribute::DisableSanitizerInstrumentation})
      F->addFnAttr(Kind);
    IRBuilder<> B(BasicBlock::Create(Context, "", F));
    if (Callee)
      B.CreateCall(Callee);
    B.CreateRetVoid();
    return F;
  };
  Function *Callee = Define(CalleeName, nullptr);
  Callee->addFnAttr(
      "dontcall-warn",
      ("this link has Layline's bitcode but not its plugin. Link with " +
       LinkFlags + ", or with --config PREFIX/share/layline/layline-lto.cfg")
          .str());
  appendToCompilerUsed(M, Define(LinkCheckName, Callee));
}

namespace {
struct Remover : ImmutablePass {
  static inline char ID = 0;

  Remover() : ImmutablePass(ID) {}
  StringRef getPassName() const override { return "Layline link check"; }

  bool doInitialization(Module &M) override {
    Function *Check = M.getFunction(host::LinkCheckName);
    if (!Check)
      return false;
    removeFromUsedLists(M, [&](Constant *C) { return C == Check; });
    for (Function *F : {Check, M.getFunction(CalleeName)})
      if (F) {
        F->removeDeadConstantUsers();
        F->eraseFromParent();
      }
    return true;
  }
};
} // namespace

Pass *host::createLinkCheckRemover() { return new Remover; }
