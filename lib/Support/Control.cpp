//===- Control.cpp - The user's say about each function -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/Control.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Measured.h"
#include "layline/Support/Names.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace layline;

/// The attribute, and the prefix of annotations.
static constexpr StringLiteral Key = "layline";

Control layline::controlOf(const Function &F) {
  return StringSwitch<Control>(F.getFnAttribute(Key).getValueAsString())
      .Case("off", Control::Off)
      .Case("force", Control::Force)
      .Default(Control::Default);
}

static Error applyAnnotations(Module &M) {
  GlobalVariable *Annotations = M.getNamedGlobal("llvm.global.annotations");
  if (!Annotations || !Annotations->hasInitializer())
    return Error::success();
  for (Value *Entry : Annotations->getInitializer()->operand_values()) {
    auto *Fields = dyn_cast<ConstantStruct>(Entry);
    if (!Fields || Fields->getNumOperands() < 2)
      continue;
    auto *F = dyn_cast<Function>(Fields->getOperand(0)->stripPointerCasts());
    StringRef Text;
    if (!F || !getConstantStringInfo(Fields->getOperand(1), Text) ||
        !Text.starts_with_insensitive(Key))
      continue;
    if (Text != "layline-off" && Text != "layline-force")
      return createStringError("unknown annotation '" + Text + "' on " +
                               F->getName() +
                               "; valid ones are: layline-off, layline-force");
    F->addFnAttr(Key, Text.split('-').second);
  }
  return Error::success();
}

static void applySettings(const List &L, Function &F) {
  // ns::f for ns::f(int).
  std::string Qualified =
      demangledPart(F.getName(), &ItaniumPartialDemangler::getFunctionName);
  // Returns the last line that puts F in the category, or 0.
  auto LineFor = [&](StringRef Category) {
    auto Find = [&](StringRef Prefix, StringRef Name) {
      return L.lineThatSets(Category, Prefix, Name);
    };
    return std::max({Find("fun", F.getName()), Find("fun", Qualified),
                     F.isDeclaration()
                         ? 0
                         : Find("src", F.getParent()->getSourceFileName())});
  };
  unsigned Hot = LineFor("hot"), Cold = LineFor("cold");
  if (LineFor("idle") > std::max(Hot, Cold)) {
    if (!F.isDeclaration())
      markIdle(F);
  } else if (Hot != Cold && !F.hasFnAttribute(Attribute::Hot) &&
             !F.hasFnAttribute(Attribute::Cold)) {
    F.addFnAttr(Hot > Cold ? Attribute::Hot : Attribute::Cold);
  }
  unsigned Off = std::max(LineFor("off"), LineFor("")),
           Force = LineFor("force");
  if (Off != Force && !F.isDeclaration() && !F.hasFnAttribute(Key))
    F.addFnAttr(Key, Off > Force ? "off" : "force");
}

static void applyBisectLimit(Module &M, unsigned Limit) {
  unsigned Number = 0;
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasFnAttribute(Key))
      continue;
    StringRef State = ++Number <= Limit ? "on" : "off";
    F.addFnAttr(Key, State);
    errs() << "layline-bisect: " << Number << ' ' << State << ' ' << F.getName()
           << '\n';
  }
}

Error layline::applyControls(Module &M, const ControlOptions &Options,
                             bool IsFromFrontEnd) {
  if (!isSupportedTarget(M.getTargetTriple()))
    return Error::success();
  if (Error E = applyAnnotations(M))
    return E;
  // What is set stays, so the last list goes first.
  std::vector<List> Lists;
  for (const std::string &Path : reverse(Options.ListPaths)) {
    if (Error E = List::read(Path).moveInto(Lists.emplace_back()))
      return E;
    for (Function &F : M)
      if (!F.isIntrinsic())
        applySettings(Lists.back(), F);
  }
  if (Options.BisectLimit)
    applyBisectLimit(M, *Options.BisectLimit);
  if (IsFromFrontEnd)
    for (const List &L : Lists)
      applyEntries(L, M, [](const ListEntry &) {});
  return Error::success();
}
