//===- Marker.cpp - Show what Layline built -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/CodeGen/Marker.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace layline;

/// Returns the options that all of \p Functions have. None of them is a path.
static std::string sharedOptions(ArrayRef<Function *> Functions) {
  std::string Text;
  for (Attribute A : Functions.front()->getAttributes().getFnAttrs())
    if (A.isStringAttribute() && A.getKindAsString().starts_with("layline-") &&
        A.getKindAsString() != "layline-heat" &&
        all_of(Functions, [&](const Function *F) {
          return F->getFnAttribute(A.getKindAsString()) == A;
        })) {
      StringRef Value = A.getValueAsString();
      Text += (" -" + A.getKindAsString() + (Value.empty() ? "" : "=") + Value)
                  .str();
    }
  return Text;
}

static constexpr StringLiteral VariableName = "layline.build";

static void addString(Module &M, const TargetMachine &TM, StringRef Text) {
  Constant *Bytes = ConstantDataArray::getString(M.getContext(), Text);
  auto *Variable =
      new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Bytes, VariableName);
  Variable->setSection(MarkerSection);
  Variable->setAlignment(Align(1));
  // A linker then merges equal strings, and keeps one.
  Variable->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  appendToUsed(M, Variable);
  // The back end has already read that list, for the sections to be retained.
  TM.getObjFileLowering()->getModuleMetadata(M);
}

static void addComment(Module &M, StringRef Text) {
  LLVMContext &Context = M.getContext();
  MDNode *Comment = MDNode::get(Context, MDString::get(Context, Text));
  NamedMDNode *Comments = M.getOrInsertNamedMetadata("llvm.ident");
  if (!is_contained(Comments->operands(), Comment))
    Comments->addOperand(Comment);
}

static void addRecords(ArrayRef<Function *> Functions,
                       const TargetMachine &TM) {
  bool IsFar =
      is_contained({CodeModel::Medium, CodeModel::Large}, TM.getCodeModel()) &&
      TM.getTargetTriple().isArch64Bit();
  MDNode *Records =
      MDBuilder(Functions.front()->getContext())
          .createPCSections({{IsFar ? FarRecords : NearRecords, {}}});
  // In assembly, a record names its function's section, which must then be the
  // only one of that name. A sanitiser may have asked for records of its own.
  for (Function *F : Functions)
    if (TM.getUniqueSectionNames() && !F->hasSection() &&
        !F->hasMetadata(LLVMContext::MD_pcsections))
      F->setMetadata(LLVMContext::MD_pcsections, Records);
}

static bool isFreestanding(const Module &M, const TargetMachine &TM) {
  // This attribute is all that the IR shows of -ffreestanding.
  return TM.getTargetTriple().getOS() == Triple::UnknownOS ||
         TM.getCodeModel() == CodeModel::Kernel ||
         any_of(M, [](const Function &F) {
           return F.hasFnAttribute("no-builtins");
         });
}

void layline::leaveMarker(Module &M, const TargetMachine &TM, StringRef Version,
                          function_ref<bool(const Function &)> IsBuilt) {
  SmallVector<Function *, 0> Functions;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && IsBuilt(F))
      Functions.push_back(&F);
  if (Functions.empty() || M.getNamedGlobal(VariableName))
    return;
  std::string Text = (MarkerPrefix + Version + sharedOptions(Functions)).str();
  if (isFreestanding(M, TM))
    return addComment(M, Text);
  addString(M, TM, Text);
  addRecords(Functions, TM);
}
