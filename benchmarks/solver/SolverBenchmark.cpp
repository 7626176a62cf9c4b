//===- SolverBenchmark.cpp - Layline's solver beside LLVM's ---------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Usage: layline-solver-benchmark [GOOGLE BENCHMARK OPTION...] [ELF FILE...]
//
// docs/solver.md explains the rows and the counters.
//
//===----------------------------------------------------------------------===//

#include "Graphs.h"
#include "layline/CodeLayout.h"
#include "layline/Layout/Solver.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <benchmark/benchmark.h>
#include <cmath>
#include <ctime>
#include <functional>
#include <memory>
#include <sys/resource.h>

using namespace llvm;
using namespace layline;

namespace {

using Layout = std::vector<uint64_t>;
using Solver = std::function<Layout(const LayoutInput &)>;

/// Graphs that are measured together, and what is known of them so far.
struct Suite {
  std::vector<LayoutInput> Graphs;
  std::vector<double> ScoresOfLLVM, Bounds;
  /// Zero until LLVM's row has run.
  double SecondsOfLLVM = 0;
};

} // namespace

static Layout solveByLLVM(const LayoutInput &G) {
  return codelayout::computeExtTspLayout(G.Sizes, G.Counts, G.Edges);
}

static Layout solveByLayline(const LayoutInput &G) {
  return layline::computeExtTspLayout(G.Sizes, G.Counts, G.Edges);
}

static FlowGraph toFlowGraph(const LayoutInput &G) {
  return cantFail(makeFlowGraph(G.Sizes, G.Counts, G.Edges));
}

static Solver solverWith(Effort Level, unsigned SplitThreshold) {
  return [=](const LayoutInput &G) {
    Order Nodes = solveLayout(toFlowGraph(G), {{}, SplitThreshold, Level});
    return Layout(Nodes.begin(), Nodes.end());
  };
}

static double scoreByLLVM(const LayoutInput &G, const Layout &Nodes) {
  return codelayout::calcExtTspScore(Nodes, G.Sizes, G.Edges);
}

/// Runs the benchmark's loop, and returns the CPU seconds of one iteration.
static double timeSolver(benchmark::State &State, ArrayRef<LayoutInput> Graphs,
                         const Solver &Solve) {
  std::clock_t Start = std::clock();
  while (State.KeepRunning())
    for (const LayoutInput &G : Graphs)
      benchmark::DoNotOptimize(Solve(G));
  return double(std::clock() - Start) / CLOCKS_PER_SEC / State.iterations();
}

static void reportScores(benchmark::State &State, Suite &S,
                         const Solver &Solve) {
  if (S.Bounds.empty())
    for (const LayoutInput &G : S.Graphs) {
      S.ScoresOfLLVM.push_back(scoreByLLVM(G, solveByLLVM(G)));
      S.Bounds.push_back(scoreUpperBound(toFlowGraph(G)));
    }
  auto Ratio = [](double A, double B) { return B == 0 ? 1 : A / B; };
  double Ratios = 0, Gaps = 0, NumLower = 0, NumHigher = 0, Worst = HUGE_VAL;
  for (const auto &[G, OfLLVM, Bound] :
       zip_equal(S.Graphs, S.ScoresOfLLVM, S.Bounds)) {
    double Score = scoreByLLVM(G, Solve(G)), Relative = Ratio(Score, OfLLVM);
    Ratios += Relative;
    NumLower += Relative < 0.999;
    NumHigher += Relative > 1.001;
    Worst = std::min(Worst, Relative);
    Gaps += 1 - Ratio(Score, Bound);
  }
  double NumGraphs = S.Graphs.size();
  State.counters["score"] = Ratios / NumGraphs;
  State.counters["worst"] = Worst;
  State.counters["lower%"] = 100 * NumLower / NumGraphs;
  State.counters["higher%"] = 100 * NumHigher / NumGraphs;
  State.counters["gap%"] = 100 * Gaps / NumGraphs;
}

template <typename Body>
static void addRow(const Twine &Name, const Body &Run) {
  benchmark::RegisterBenchmark(Name.str().c_str(), Run)
      ->Unit(benchmark::kMillisecond);
}

static void addSolver(const Twine &Name, const std::shared_ptr<Suite> &S,
                      const Solver &Solve) {
  addRow(Name, [=](benchmark::State &State) {
    double Seconds = timeSolver(State, S->Graphs, Solve);
    if (S->SecondsOfLLVM != 0)
      State.counters["speedup"] = S->SecondsOfLLVM / Seconds;
    reportScores(State, *S, Solve);
  });
}

/// Adds a row for LLVM's solver and one for its replacement.
static std::shared_ptr<Suite> addComparison(const Twine &Name,
                                            std::vector<LayoutInput> Graphs) {
  auto S = std::make_shared<Suite>();
  S->Graphs = std::move(Graphs);
  addRow(Name + "/llvm", [=](benchmark::State &State) {
    S->SecondsOfLLVM = timeSolver(State, S->Graphs, solveByLLVM);
    size_t NumBlocks = 0;
    for (const LayoutInput &G : S->Graphs)
      NumBlocks += G.Sizes.size();
    State.SetLabel(
        formatv("{0} functions, {1} blocks", S->Graphs.size(), NumBlocks)
            .str());
    reportScores(State, *S, solveByLLVM);
  });
  addSolver(Name + "/layline", S, solveByLayline);
  return S;
}

static void addPrograms(const std::vector<LayoutInput> &Functions) {
  std::shared_ptr<Suite> All = addComparison("programs", Functions);
  unsigned DefaultThreshold = SolverOptions().SplitThreshold;
  addSolver("effort/low", All, solverWith(Effort::Low, DefaultThreshold));
  addSolver("effort/high", All, solverWith(Effort::High, DefaultThreshold));
  for (unsigned Threshold : {0, 4, 8, 16, 32, 128})
    addSolver("K/" + Twine(Threshold), All,
              solverWith(Effort::Normal, Threshold));

  const std::pair<size_t, size_t> Classes[] = {
      {3, 8}, {9, 32}, {33, 128}, {129, 512}, {513, SIZE_MAX}};
  for (auto [Least, Most] : Classes) {
    std::vector<LayoutInput> Class;
    for (const LayoutInput &G : Functions)
      if (G.Sizes.size() >= Least && G.Sizes.size() <= Most)
        Class.push_back(G);
    if (!Class.empty())
      addComparison("blocks-from-" + Twine(Least), std::move(Class));
  }
}

static void addScaling(const Family &F) {
  auto SecondsOfSmaller = std::make_shared<double>();
  for (uint32_t NumNodes : {100'000, 1'000'000})
    addRow(Twine("scaling/") + F.Name + "/" + Twine(NumNodes),
           [=](benchmark::State &State) {
             double Seconds =
                 timeSolver(State, F.Make(NumNodes), solveByLayline);
             if (NumNodes == 100'000)
               *SecondsOfSmaller = Seconds;
             else if (*SecondsOfSmaller != 0)
               State.counters["growth"] = Seconds / *SecondsOfSmaller;
             rusage Usage;
             getrusage(RUSAGE_SELF, &Usage);
             State.counters["peakMiB"] = Usage.ru_maxrss / 1024.0;
           });
}

int main(int Argc, char **Argv) {
  benchmark::Initialize(&Argc, Argv);
  ExitOnError Check("layline-solver-benchmark: ");
  std::vector<LayoutInput> Functions;
  for (const char *Path : ArrayRef(Argv, Argc).drop_front())
    if (Error Err = readFunctions(Path, Functions))
      Check(createFileError(Path, std::move(Err)));
  if (!Functions.empty())
    addPrograms(Functions);
  else if (Argc > 1)
    Check(createStringError(
        "no functions: compile with -fbasic-block-address-map"));

  // Large enough to be cut into clusters, and small enough for LLVM's solver.
  for (const Family &F : syntheticFamilies())
    addComparison(Twine("synthetic/") + F.Name, {F.Make(5000)});
  for (const Family &F : syntheticFamilies())
    addScaling(F);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
