//===- Audit.cpp - layline audit ------------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "layline/Report/Text.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;

static Error runAudit(Invocation &Call);

static Command Self("audit", "List what the costliest loops still waste", R"(
  layline audit main.c parser.c -- -O2
  layline audit -p build --profile default.profraw --format=json
)",
                    Product::Document, runAudit);
static ListingOptions Options(Self);

namespace {
struct RankedLoop {
  const ProgramCost::Function *Function;
  const LoopCost *Loop;
  /// Over all runs of the function.
  double Time, Iterations;
};
} // namespace

static std::vector<RankedLoop> rankLoops(const ProgramCost &Cost) {
  std::vector<RankedLoop> Loops;
  for (const ProgramCost::Function &F : Cost.Functions)
    if (F.Weight > 0)
      for (const LoopCost &L : F.Code->Loops)
        Loops.push_back({&F, &L,
                         F.Weight * CostWeights::builtIn().timeOf(L.Own),
                         F.Weight * L.Iterations});
  sort(Loops, [](const RankedLoop &A, const RankedLoop &B) {
    return std::tuple(-A.Time, A.Function, A.Loop) <
           std::tuple(-B.Time, B.Function, B.Loop);
  });
  return Loops;
}

static std::map<std::string, double> totalsOf(ArrayRef<RankedLoop> Loops) {
  std::map<std::string, double> Totals;
  for (const RankedLoop &L : Loops)
    for (const Waste &W : L.Loop->Wasted)
      Totals[W.Kind] += W.PerIteration * L.Iterations;
  return Totals;
}

static std::string describe(const SourceLine &At) {
  return At.Line ? formatv("{0}:{1}", printable(At.File), At.Line).str()
                 : "an unknown line";
}

static void writeLoop(const RankedLoop &L, double Total, raw_ostream &OS) {
  OS << formatv(
      "\n{0:P1} of the time: the loop at {1} in {2}, {3:F0} iterations\n",
      shareOf(L.Time, Total), describe(L.Loop->At),
      printable(demangle(L.Function->Code->Symbol)), L.Iterations);
  constexpr size_t MaxRows = 8;
  ArrayRef<Waste> Wasted = L.Loop->Wasted;
  for (const Waste &W : Wasted.take_front(MaxRows))
    OS << formatv("  {0,5:F2} {1}{2} at {3}{4}\n", W.PerIteration, W.Kind,
                  W.Symbol.empty() ? ""
                                   : " of " + printable(demangle(W.Symbol)),
                  describe(W.At), W.Reason.empty() ? "" : ": " + W.Reason);
  if (Wasted.size() > MaxRows)
    OS << formatv("  and {0} more, which the JSON has\n",
                  Wasted.size() - MaxRows);
  if (Wasted.empty())
    OS << "  nothing wasted\n";
}

static void writeText(const ProgramCost &Cost, raw_ostream &OS) {
  std::vector<RankedLoop> Loops = rankLoops(Cost);
  OS << formatv("{0} loop(s) run ({1}). Waste is counted for each iteration.\n",
                Loops.size(), Options.basis());
  for (const RankedLoop &L : ArrayRef(Loops).take_front(Options.Top))
    writeLoop(L, CostWeights::builtIn().timeOf(Cost.Sum), OS);

  std::map<std::string, double> Totals = totalsOf(Loops);
  if (!Totals.empty())
    OS << "\nIn all loops, as a share of the program's instructions:\n";
  for (const auto &[Kind, Count] : Totals)
    OS << formatv("  {0,6:P1} {1}\n",
                  shareOf(Count, Cost.Sum[Term::Instructions]), Kind);
}

static void writeFields(const ProgramCost &Cost, ArrayRef<Unit>,
                        json::OStream &J) {
  std::vector<RankedLoop> Loops = rankLoops(Cost);
  J.attribute("instructions", Cost.Sum[Term::Instructions]);
  J.attributeObject("totals", [&] {
    for (const auto &[Kind, Count] : totalsOf(Loops))
      J.attribute(Kind, Count);
  });
  J.attributeArray("loops", [&] {
    for (const RankedLoop &L : Loops)
      J.object([&] {
        J.attribute("function", L.Function->Code->Symbol);
        J.attribute("file", L.Loop->At.File);
        J.attribute("line", L.Loop->At.Line);
        Options.writeCost(L.Time, J);
        J.attribute("iterations", L.Iterations);
        J.attribute("waste", L.Loop->Wasted);
      });
  });
}

static Error runAudit(Invocation &Call) {
  return Options.write(Call, writeText, writeFields,
                       {"-Xclang=-mllvm", "-Xclang=-layline-record=loops"});
}
