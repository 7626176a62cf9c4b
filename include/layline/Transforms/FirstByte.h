//===- FirstByte.h - Compare a byte before a string -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The C library's comparisons have an early exit too, though their bodies are
// out of sight. Most strings that differ do so in their first byte:
//
//   R = strcmp(Word, "while");   ==>   R = Word[0] - 'w';
//                                      if (R == 0)
//                                        R = strcmp(Word, "while");
//
// Every such call reads the first bytes, unless it is given a length of zero,
// which is tested before them. C defines only the sign of the result, and that
// is the sign of the difference between the first unsigned bytes that differ.
//
// The test is one more branch, and to mispredict it costs as much as two calls.
// So it is added in only two places. In a chain, which compares one string with
// constants of different initials, it always saves a call. A search, which
// goes on until a string matches, mostly goes through the same strings again.
// In case it does not, and they have few initials, strcmp's test takes in the
// second byte of each string that is not empty.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TRANSFORMS_FIRSTBYTE_H
#define LAYLINE_TRANSFORMS_FIRSTBYTE_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace layline {

/// Returns true if \p Call is to strcmp, strncmp, memcmp or bcmp, in a chain or
/// a search.
bool shouldCompareFirstByte(llvm::CallBase &Call,
                            llvm::FunctionAnalysisManager &FAM);

/// Returns the instructions that compareFirstByte adds.
unsigned firstByteCost(const llvm::CallBase &Call);

/// Makes \p Call run only if the first bytes do not settle its result.
void compareFirstByte(llvm::CallBase &Call);

} // namespace layline

#endif // LAYLINE_TRANSFORMS_FIRSTBYTE_H
