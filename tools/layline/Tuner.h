//===- Tuner.h - Choose a recipe for a program ------------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_TUNER_H
#define LAYLINE_TOOLS_LAYLINE_TUNER_H

#include "Finals.h"
#include "Program.h"
#include "SavedRecipe.h"

namespace layline {

struct TunerOptions {
  SearchOptions Search;
  /// Of stock clang, and of Layline's default.
  std::string Level = "-O2";
  bool IsProfiled = false;
  /// Whether the recipe will have a file for its list.
  bool CanList = false;
  /// For one file of a candidate. 0 leaves it to the first builds.
  unsigned Timeout = 0;
};

/// Takes a program through the search, the finals and the verdict.
class Tuner {
public:
  Tuner(const Program &P, TunerOptions Options)
      : P(P), Options(std::move(Options)) {}

  /// Costs the candidates, and chooses by their costs.
  llvm::Error search();

  /// Times the best of them, and chooses again.
  llvm::Error race(const Invocation &Call, const Workload &Load,
                   unsigned Orders);

  void print(llvm::raw_ostream &OS) const;

  const Recipe &chosen() const { return Tried[Chosen].How; }

  /// Returns the flags for \p How. Its list lives as long as this does.
  llvm::Expected<std::vector<std::string>> flagsOf(const Recipe &How);

private:
  llvm::Error costFirstBuilds();
  llvm::Error evaluate(llvm::MutableArrayRef<Candidate> Batch);
  std::vector<std::string> stockFlags();
  void printRow(const Candidate &C, llvm::raw_ostream &OS) const;
  void printVerdict(llvm::raw_ostream &OS) const;

  const Program &P;
  TunerOptions Options;
  Scratch Lists;
  unsigned NumLists = 0;
  Candidate Stock;
  /// Layline's default is the first.
  std::vector<Candidate> Tried;
  size_t Chosen = 0;
  /// By the name of the candidate.
  llvm::StringMap<Finalist> Timed;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_TUNER_H
