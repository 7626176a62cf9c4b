//===- Finals.cpp - Time tune's finalists ---------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Finals.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include <chrono>
#include <cmath>

using namespace llvm;
using namespace layline;

namespace {
/// What the first finalist's runs have shown.
struct Reference {
  /// Nothing if it differs from run to run.
  std::optional<uint64_t> OutputHash;
  /// The runs for each link, of which the fastest counts.
  unsigned Repeats;
  /// A build that takes longer is stuck.
  unsigned Seconds;
};
} // namespace

static Expected<Reference> runReference(const Workload &Load,
                                        StringRef Program) {
  if (Error E = Load.install(Program))
    return E;
  auto Start = std::chrono::steady_clock::now();
  SmallVector<uint64_t, 2> Hashes;
  while (Hashes.size() < 2) {
    Expected<Measurement> Run = Load.run(/*Seconds=*/0);
    if (!Run)
      return createStringError("the command of --run failed:\n" +
                               toString(Run.takeError()));
    Hashes.push_back(Run->OutputHash);
  }
  double Taken =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - Start)
          .count() /
      Hashes.size();
  // Noise weighs more on a short run, and it is cheap to repeat.
  Reference Result{Hashes[0], unsigned(std::clamp(1 / Taken, 1.0, 5.0)),
                   unsigned(10 * Taken + 10)};
  if (!all_equal(Hashes)) {
    Result.OutputHash.reset();
    WithColor::warning(errs(), "layline")
        << "the output differs from run to run, so only the exit status of "
           "each build is checked\n";
  }
  return Result;
}

static Error runOnce(const Workload &Load, StringRef Program,
                     const Reference &Usual, Finalist &Own) {
  if (Error E = Load.install(Program))
    return E;
  auto Run = Load.run(Usual.Seconds);
  if (!Run)
    Own.Problem = "it failed: " + toString(Run.takeError());
  else if (Usual.OutputHash.value_or(Run->OutputHash) != Run->OutputHash)
    Own.Problem = "its output differs from stock clang's";
  else
    Own.Times.back() = std::min(Own.Times.back(), Run->Seconds);
  return Error::success();
}

Error layline::runFinals(const Invocation &Call, const Workload &Load,
                         MutableArrayRef<Finalist> Finalists, unsigned Orders,
                         uint64_t Seed) {
  // All at once, so that a program of one file uses every core too.
  std::vector<Unit> Parts;
  for (const Finalist &Each : Finalists)
    for (const Unit &U : Call.units())
      append_range(Parts.emplace_back(U).Arguments, Each.Flags);
  Scratch Directory;
  if (Error E = Directory.create())
    return E;
  auto Objects = Call.compile(Parts, {"-ffunction-sections"}, Directory);
  if (!Objects)
    return Objects.takeError();

  size_t Count = Finalists.size(), NumUnits = Call.units().size();
  Reference Usual = {};
  for (unsigned Order = 0; Order < Orders; ++Order) {
    errs() << formatv("layline: timing {0} builds in link order {1} of {2}\n",
                      Count, Order + 1, Orders);
    // To lld, a seed of 0 means a random one.
    std::string Shuffle = formatv("-Wl,--shuffle-sections=.text*={0}",
                                  1 + (Seed * Orders + Order) % INT32_MAX);
    std::vector<std::string> Programs(Count);
    for (auto [Index, Program] : enumerate(Programs)) {
      Finalists[Index].Times.push_back(HUGE_VAL);
      if (Error E =
              Call.link(ArrayRef(*Objects).slice(Index * NumUnits, NumUnits),
                        {ShufflingLinker, Shuffle})
                  .moveInto(Program))
        return E;
    }
    if (Order == 0)
      if (Error E = runReference(Load, Programs.front()).moveInto(Usual))
        return E;
    // Each order starts with another build, so that none is always first.
    for (size_t Turn = Order; Turn < Order + Count * Usual.Repeats; ++Turn)
      if (Finalist &Own = Finalists[Turn % Count]; Own.Problem.empty())
        if (Error E = runOnce(Load, Programs[Turn % Count], Usual, Own))
          return E;
  }
  return Error::success();
}
