//===- Advisor.h - Wrong guesses, and how to mend them ----------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A line and a column do not tell which expression made a branch, least of all
// in a macro. So the advice is found by trial, on copies of the files:
//
// 1. Every expression on the lines of the wrong guesses gets a hint with a
// number
//    in it. The front end's output shows which branches each one decides.
// 2. Those that decide a wrong guess get a real hint, and other wrong guesses
// get
//    an entry in a list. The optimiser's output shows which took effect.
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_ADVISOR_H
#define LAYLINE_TOOLS_LAYLINE_ADVISOR_H

#include "Program.h"
#include "SourceFiles.h"

namespace layline {

/// Returns the guesses that the profile of \p P contradicts, the costliest
/// first. The first hundred come with advice, if any takes effect.
llvm::Expected<std::vector<WrongGuess>>
findWrongGuesses(const Invocation &Call, const Program &P, SourceFiles &Files);

/// Writes the hints of \p Wrong as a patch. Returns the folder to apply it in.
std::string writePatch(llvm::ArrayRef<WrongGuess> Wrong, SourceFiles &Files,
                       llvm::raw_ostream &OS);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_ADVISOR_H
