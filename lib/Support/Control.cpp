//===- Control.cpp - The user's say about each function -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/Control.h"
#include "layline/Support/Eligibility.h"
#include "layline/Support/Names.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SpecialCaseList.h"

using namespace llvm;
using namespace layline;

/// The attribute, the list's section, and the prefix of annotations.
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

/// LLVM's parser takes any prefix and category, so a slip would do nothing.
static Error checkEntries(const MemoryBuffer &Buffer) {
  bool IsOurs = true;
  for (line_iterator Line(Buffer); !Line.is_at_eof(); ++Line) {
    StringRef Text = Line->trim();
    auto Complain = [&](const Twine &Problem) {
      return createStringError("line " + Twine(Line.line_number()) + ": " +
                               Problem + " in '" + Text + "'");
    };
    if (Text.starts_with("[")) {
      IsOurs = Text == "[layline]" || Text == "[*]";
      if (!IsOurs && Text.contains_insensitive(Key))
        return Complain("expected [layline]");
      continue;
    }
    if (!IsOurs || Text.empty() || Text.starts_with("#"))
      continue;
    auto [Prefix, Rest] = Text.split(':');
    auto [Pattern, Category] = Rest.split('=');
    if (Prefix != "fun" && Prefix != "src")
      return Complain("expected fun: or src:");
    if (Pattern != Pattern.trim() || Pattern.contains('#'))
      return Complain("a space or a comment next to the pattern");
    if (!is_contained({"", "off", "force", "hot", "cold"}, Category))
      return Complain("expected =off, =force, =hot or =cold");
  }
  return Error::success();
}

static Expected<std::unique_ptr<SpecialCaseList>> readList(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/true);
  if (!File)
    return errorCodeToError(File.getError());
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  // The parser would stop at a NUL, and read on past a lone CR.
  if (Text.contains('\0'))
    return createStringError("it has a NUL byte; save it as UTF-8 text");
  if (Text.count('\r') != Text.count("\r\n"))
    return createStringError("a line ends in CR alone; use LF or CRLF");
  std::unique_ptr<MemoryBuffer> Buffer = MemoryBuffer::getMemBuffer(Text);
  if (Error E = checkEntries(*Buffer))
    return E;
  std::string Problem;
  if (auto List = SpecialCaseList::create(Buffer.get(), Problem))
    return List;
  return createStringError(Problem);
}

static void applyList(const SpecialCaseList &List, Function &F) {
  // ns::f for ns::f(int).
  std::string Qualified =
      demangledPart(F.getName(), &ItaniumPartialDemangler::getFunctionName);
  // Returns the last line that puts F in the category, or 0.
  auto LineFor = [&](StringRef Category) {
    auto Find = [&](StringRef Prefix, StringRef Name) {
      return List.inSectionBlame(Key, Prefix, Name, Category).second;
    };
    return std::max({Find("fun", F.getName()), Find("fun", Qualified),
                     F.isDeclaration()
                         ? 0
                         : Find("src", F.getParent()->getSourceFileName())});
  };
  unsigned Hot = LineFor("hot"), Cold = LineFor("cold");
  if (Hot != Cold && !F.hasFnAttribute(Attribute::Hot) &&
      !F.hasFnAttribute(Attribute::Cold))
    F.addFnAttr(Hot > Cold ? Attribute::Hot : Attribute::Cold);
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

Error layline::applyControls(Module &M, const ControlOptions &Options) {
  if (!isSupportedTarget(M.getTargetTriple()))
    return Error::success();
  if (Error E = applyAnnotations(M))
    return E;
  if (!Options.ListPath.empty()) {
    auto List = readList(Options.ListPath);
    if (!List)
      return createFileError(Options.ListPath, List.takeError());
    for (Function &F : M)
      if (!F.isIntrinsic())
        applyList(**List, F);
  }
  if (Options.BisectLimit)
    applyBisectLimit(M, *Options.BisectLimit);
  return Error::success();
}
