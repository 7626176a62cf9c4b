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

static void addNote(Module &M, StringRef Text) {
  constexpr Align Word = Align::Constant<4>();
  LLVMContext &Context = M.getContext();
  auto Number = [&](size_t Value) {
    return ConstantInt::get(Type::getInt32Ty(Context), Value);
  };
  auto Padded = [&](StringRef String) {
    std::string Bytes = String.str();
    Bytes.resize(alignTo(String.size() + 1, Word));
    return ConstantDataArray::getString(Context, Bytes, /*AddNull=*/false);
  };
  Constant *Note = ConstantStruct::getAnon(
      {Number(NoteOwner.size() + 1), Number(Text.size() + 1), Number(NoteType),
       Padded(NoteOwner), Padded(Text)},
      /*Packed=*/true);
  auto *Variable =
      new GlobalVariable(M, Note->getType(), /*isConstant=*/true,
                         GlobalValue::PrivateLinkage, Note, "layline.note");
  Variable->setSection(NoteSection);
  Variable->setAlignment(Word);
  appendToCompilerUsed(M, Variable);
}

void layline::leaveMarker(Module &M, const TargetMachine &TM, StringRef Version,
                          function_ref<bool(const Function &)> IsBuilt) {
  // Firmware has linker scripts that place every section by name.
  if (TM.getTargetTriple().getOS() == Triple::UnknownOS ||
      TM.getCodeModel() == CodeModel::Kernel ||
      M.getNamedGlobal("layline.note"))
    return;
  SmallVector<Function *, 0> Functions;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && IsBuilt(F))
      Functions.push_back(&F);
  if (Functions.empty())
    return;
  addNote(M, Version.str() + sharedOptions(Functions));

  bool IsFar =
      is_contained({CodeModel::Medium, CodeModel::Large}, TM.getCodeModel()) &&
      TM.getTargetTriple().isArch64Bit();
  MDNode *Records =
      MDBuilder(M.getContext())
          .createPCSections({{IsFar ? FarRecords : NearRecords, {}}});
  // A sanitiser may have asked for records of its own.
  for (Function *F : Functions)
    if (!F->hasMetadata(LLVMContext::MD_pcsections))
      F->setMetadata(LLVMContext::MD_pcsections, Records);
}
