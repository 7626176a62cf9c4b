//===- Eligibility.cpp - Functions to leave alone -------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Support/Eligibility.h"
#include "layline/Support/Control.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

bool layline::isSupportedTarget(const Triple &Target) {
  if (Target.empty())
    return true;
  // Other object formats have unwind tables with other rules about the order of
  // blocks.
  if (!Target.isOSBinFormatELF() || Target.isX32() ||
      Target.getEnvironment() == Triple::GNUILP32)
    return false;
  return is_contained({Triple::x86_64, Triple::x86, Triple::sparcv9,
                       Triple::sparc, Triple::aarch64, Triple::riscv64},
                      Target.getArch());
}

std::optional<StringRef> layline::whyOff(const Function &F) {
  if (!isSupportedTarget(F.getParent()->getTargetTriple()))
    return "Layline does not support the target";
  if (F.hasOptNone())
    return "it is not to be optimised";
  if (controlOf(F) == Control::Off)
    return "Layline is turned off for it";
  return std::nullopt;
}

bool layline::favoursSize(const Function &F) {
  return F.hasOptSize() && controlOf(F) != Control::Force;
}

std::optional<StringRef> layline::whyBranchesMayNotReach(const Function &F) {
  // On x86 the assembler widens jumps, and it knows every size. Elsewhere the
  // compiler does, and a directive or a macro can hide any number of bytes.
  if (F.getParent()->getTargetTriple().isX86())
    return std::nullopt;

  // At four words each, these fill half of the 8 MiB that a SPARC branch spans.
  constexpr unsigned MaxInstructions = 1 << 18;
  unsigned Count = 0;
  for (const Instruction &I : instructions(F)) {
    if (++Count > MaxInstructions)
      return "it is too large for the target's branches";
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call && Call->isInlineAsm() &&
        !cast<InlineAsm>(Call->getCalledOperand())
             ->getAsmString()
             .trim()
             .empty())
      return "its inline assembly may be larger than the compiler thinks";
  }
  return std::nullopt;
}

std::optional<StringRef> layline::whyNotEstimate(const Function &F) {
  if (std::optional<StringRef> Reason = whyOff(F))
    return Reason;
  // Weights buy speed with bytes: peeled switch cases and duplicated tails.
  if (favoursSize(F))
    return "it is optimised for size";
  // LLVM's own placement takes time quadratic in the blocks that weights move
  // out of line.
  constexpr size_t MaxBlocks = 10000;
  // To count the blocks takes a walk, which their highest number mostly spares.
  if (F.getMaxBlockNumber() > MaxBlocks && F.size() > MaxBlocks &&
      controlOf(F) != Control::Force)
    return "it has more than 10,000 blocks";
  return whyBranchesMayNotReach(F);
}
