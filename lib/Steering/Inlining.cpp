//===- Inlining.cpp - Spend a budget of code on hot calls -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Steering/Inlining.h"
#include "HeatGraph.h"
#include "InlineTrade.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Steering/RareCallAdvisor.h"
#include "layline/Support/Analyses.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Eligibility.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/JumpThreading.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include <queue>

using namespace llvm;
using namespace layline;

#define DEBUG_TYPE "layline-inline"

STATISTIC(NumInlined, "Calls inlined whole");
STATISTIC(NumExitsInlined, "Calls at which an early exit was inlined");
STATISTIC(NumDeleted, "Functions that lost their last call");

/// Larger callees take 4% of the calls of the training programs.
static constexpr unsigned MaxCalleeSize = 800;
/// A smaller module has the budget of one this large.
static constexpr unsigned LeastModuleSize = 1000;
/// From this many uses on, to delete a callee hardly changes what each costs.
static constexpr unsigned ManyUses = 8;

namespace {
/// One way to inline at a site.
struct Plan {
  double value() const {
    // Nothing is quite free: a larger caller has more to keep in registers.
    constexpr double LeastOutlay = 4;
    return Gain / std::max(Outlay, LeastOutlay);
  }

  /// The callee, or the copy of its early exit.
  Function *Body;
  /// What the caller grows by.
  unsigned Cost;
  /// What the program saves and grows by. If this is one of several steps that
  /// pay only together, these are means over the Steps.
  double Gain, Outlay;
  unsigned Steps = 1;
};

class Inliner {
public:
  Inliner(Module &M, FunctionAnalysisManager &FAM, Frequencies &Estimate,
          DenseMap<const Function *, unsigned> Percents);

  /// Returns the functions that have grown.
  std::vector<Function *> run();

private:
  using Appraiser = function_ref<std::optional<InlineTrade>(Function &Body)>;

  bool isAffordable(const Plan &P) const {
    return P.Outlay * P.Steps <= Budget;
  }
  Plan planWhole(const CallSite &Site, InlineTrade Trade);
  Plan planExit(const CallSite &Site, InlineTrade Trade);
  SmallVector<Plan, 2> plansFor(const CallSite &Site, Appraiser Appraise);
  std::optional<StringRef> whyOverLimits(const CallSite &Site, const Plan &P);
  void offer(CallSite &Site);
  void consider(CallSite &Site, double Promised);
  void carryOut(CallSite &Site, const Plan &P);
  void remarkKept(const CallSite &Site);

  Module &M;
  FunctionAnalysisManager &FAM;
  /// Of each function that may grow.
  DenseMap<const Function *, unsigned> Percents;
  HeatGraph Graph;
  /// The most that a site can be worth, and its number.
  std::priority_queue<std::pair<double, unsigned>> Queue;
  DenseMap<const CallSite *, StringRef> WhyKept;
  /// In instructions.
  double Budget = 0;
  double LeastValue = 0;
};
} // namespace

/// Returns the share of its size that the program loses if \p F is deleted.
static double refundFor(const Function &F) {
  if (F.hasLocalLinkage())
    return 1;
  // Other files may still need their own copies.
  return F.hasLinkOnceLinkage() ? 0.6 : 0;
}

Inliner::Inliner(Module &M, FunctionAnalysisManager &FAM, Frequencies &Estimate,
                 DenseMap<const Function *, unsigned> Given)
    : M(M), FAM(FAM), Percents(std::move(Given)), Graph(M, FAM, Estimate) {
  uint64_t Size = 1, Weighted = 0;
  for (auto [F, Percent] : Percents) {
    Size += Graph[*F].size();
    Weighted += uint64_t(Graph[*F].size()) * Percent;
  }
  double Percent = double(Weighted) / Size;
  Budget = std::max<uint64_t>(Size, LeastModuleSize) * Percent / 100;
  // One price for all files moves growth to those that can use it. At this one,
  // the training programs grow by about half of what they may.
  LeastValue = 1 / std::max(Percent, 10.0);

  // Had these been inlined, arguments and dead callees would have paid for
  // half.
  for (const CallSite &Site : Graph.sites())
    if (Site.callee() && wasKeptAsRare(*Site.call()))
      Budget +=
          (double(Graph[*Site.callee()].size()) - codeSize(*Site.call())) / 2;
}

Plan Inliner::planWhole(const CallSite &Site, InlineTrade Trade) {
  // A loop without calls can keep values in any register, and be vectorised.
  constexpr double SavingInFreedLoop = 10;
  Function &Callee = *Site.callee();
  double Saving = Trade.Saving + (Site.IsLastInLoop ? SavingInFreedLoop : 0);
  Plan Alone{&Callee, Trade.Cost, Site.Heat * Saving, double(Trade.Cost)};
  if (refundFor(Callee) == 0 || Callee.hasNUsesOrMore(ManyUses))
    return Alone;

  // If all of a few calls are inlined, one of the copies is the callee's own.
  const FunctionNode &Node = Graph[Callee];
  unsigned Calls = 0;
  double Heat = 0;
  for (const CallSite *Each : Node.Incoming)
    if (Each->call() && Each->Heat > 0 &&
        (Each == &Site || !WhyKept.contains(Each))) {
      ++Calls;
      Heat += Each->Heat;
    }
  Plan Together{&Callee, Trade.Cost, Heat * Saving / Calls,
                Trade.Cost - refundFor(Callee) * Node.size() / Calls, Calls};
  return Callee.hasNUses(Calls + (Node.Exit ? 1 : 0)) &&
                 isAffordable(Together) && Together.value() > Alone.value()
             ? Together
             : Alone;
}

Plan Inliner::planExit(const CallSite &Site, InlineTrade Trade) {
  // A run that does not take the exit repeats a few of its tests.
  double Repeated = std::min(Trade.Cost, 8U) / 2.0;
  const FunctionNode &Node = Graph[*Site.callee()];
  double Taken = Node.ExitProbability;
  return {Node.Exit, Trade.Cost,
          Site.Heat * (Taken * Trade.Saving - (1 - Taken) * Repeated),
          double(Trade.Cost)};
}

/// Returns the ways to inline at \p Site, the preferred one first.
SmallVector<Plan, 2> Inliner::plansFor(const CallSite &Site,
                                       Appraiser Appraise) {
  Function &Callee = *Site.callee();
  const FunctionNode &Node = Graph[Callee];
  SmallVector<Plan, 2> Plans;
  if (Node.size() <= MaxCalleeSize && &Callee != Site.call()->getCaller())
    if (std::optional<InlineTrade> Trade = Appraise(Callee))
      Plans.push_back(planWhole(Site, *Trade));
  // The call in a copy would not keep such a marker.
  const auto *Plain = dyn_cast<CallInst>(Site.call());
  if (Node.Exit &&
      !(Plain && (Plain->isMustTailCall() || Plain->isNoTailCall())))
    if (std::optional<InlineTrade> Trade = Appraise(*Node.Exit))
      Plans.push_back(planExit(Site, *Trade));

  // The whole is preferred only if its slow part is a good buy by itself.
  if (Plans.size() == 2 && Plans[1].value() > Plans[0].value()) {
    Plan SlowPart{&Callee, 0, Plans[0].Gain * (1 - Node.ExitProbability),
                  Plans[0].Outlay - Plans[1].Outlay};
    if (SlowPart.value() < 2 * LeastValue)
      std::swap(Plans[0], Plans[1]);
  }
  return Plans;
}

std::optional<StringRef> Inliner::whyOverLimits(const CallSite &Site,
                                                const Plan &P) {
  const Function &Caller = *Site.call()->getCaller();
  const FunctionNode &Node = Graph[Caller];
  if (!isAffordable(P))
    return "the budget is spent";
  // Many passes take more than linear time.
  constexpr unsigned MaxInlined = 400;
  if (Node.Growth + P.Cost > Node.FirstSize + MaxCalleeSize ||
      Node.Inlined >= MaxInlined)
    return "the caller has grown enough";
  // A callee's locals stay on the stack while its caller makes other calls, and
  // a recursion multiplies that.
  uint64_t MaxFrame = Node.IsRecursive ? 64 : 256;
  if (Site.FrameAround + frameSize(*P.Body) >
      (Caller.doesNotRecurse() ? 2048 : MaxFrame))
    return "its locals would take too much of the caller's stack";
  return std::nullopt;
}

/// Queues \p Site if it may be worth inlining. To analyse it can wait.
void Inliner::offer(CallSite &Site) {
  Function *Callee = Site.callee();
  if (!Callee || Site.Heat == 0 || !Percents.contains(Site.call()->getCaller()))
    return;
  double Best = 0;
  for (const Plan &P : plansFor(Site, [&](Function &Body) {
         return bestCaseTrade(*Site.call(), &Body == Callee ? Graph[Body].size()
                                                            : codeSize(Body));
       }))
    Best = std::max(Best, P.value());
  if (Best >= LeastValue)
    Queue.emplace(Best, Site.Number);
}

/// Inlines at a site that was queued with the value \p Promised, unless another
/// is now worth more.
void Inliner::consider(CallSite &Site, double Promised) {
  if (!Site.callee() || Site.Heat == 0)
    return;
  CallBase &Call = *Site.call();
  if (std::optional<StringRef> Reason = whyNotInline(Call, FAM)) {
    WhyKept[&Site] = *Reason;
    return;
  }
  SmallVector<Plan, 2> Plans = plansFor(
      Site, [&](Function &Body) { return analyseTrade(Call, Body, FAM); });
  if (Plans.empty())
    WhyKept[&Site] = "LLVM cannot inline the callee";
  for (const Plan &P : Plans) {
    LLVM_DEBUG(dbgs() << P.Body->getName() << " in "
                      << Call.getCaller()->getName() << ": heat " << Site.Heat
                      << ", cost " << P.Cost << ", value " << P.value()
                      << ", budget " << Budget << "\n");
    if (P.value() < LeastValue)
      continue;
    if (std::optional<StringRef> Reason = whyOverLimits(Site, P)) {
      WhyKept[&Site] = *Reason;
      continue;
    }
    if (P.value() < Promised && !Queue.empty() && P.value() < Queue.top().first)
      return Queue.emplace(P.value(), Site.Number);
    return carryOut(Site, P);
  }
}

static ore::NV heatOf(const CallSite &Site) {
  return {"Heat", formatv("{0:F2}", Site.Heat).str()};
}

void Inliner::carryOut(CallSite &Site, const Plan &P) {
  Function &Caller = *Site.call()->getCaller(), &Callee = *Site.callee();
  OptimizationRemark Remark(RemarkPassName, "Inlined", Site.call());
  Expected<SmallVector<CallSite *>> Exposed =
      Graph.inlineAt(Site, *P.Body, P.Cost);
  if (!Exposed) {
    consumeError(Exposed.takeError());
    WhyKept[&Site] = "LLVM cannot inline the callee";
    return;
  }
  bool IsWhole = P.Body == &Callee;
  ++(IsWhole ? NumInlined : NumExitsInlined);
  Budget -= P.Cost;
  OptimizationRemarkEmitter(&Caller, /*BFI=*/nullptr).emit([&] {
    return Remark << (IsWhole ? "inlined " : "inlined the early exit of ")
                  << ore::NV("Callee", &Callee) << " into "
                  << ore::NV("Caller", &Caller) << ": the call's heat is "
                  << heatOf(Site) << ", and it adds " << ore::NV("Cost", P.Cost)
                  << " instructions";
  });

  double Refund = refundFor(Callee) * Graph[Callee].size();
  if (Graph.deleteIfUnused(Callee)) {
    ++NumDeleted;
    Percents.erase(&Callee);
    Budget += Refund;
  } else if (IsWhole && refundFor(Callee) > 0 &&
             !Callee.hasNUsesOrMore(ManyUses)) {
    // Its other calls are now nearer to that refund.
    append_range(*Exposed, Graph[Callee].Incoming);
  }
  for (CallSite *Each : *Exposed)
    offer(*Each);
}

void Inliner::remarkKept(const CallSite &Site) {
  OptimizationRemarkEmitter(Site.call()->getCaller(), /*BFI=*/nullptr)
      .emit([&] {
        StringRef Reason = "it is not hot enough for the callee's size";
        if (wasKeptAsRare(*Site.call()) || Site.Heat == 0)
          Reason = "it is rare";
        else if (Graph[*Site.callee()].size() > MaxCalleeSize)
          Reason = "the callee is too large";
        else if (Site.callee() == Site.call()->getCaller())
          Reason = "it is recursive";
        return OptimizationRemarkMissed(RemarkPassName, "NotInlined",
                                        Site.call())
               << "kept the call to " << ore::NV("Callee", Site.callee())
               << ", whose heat is " << heatOf(Site) << ": "
               << ore::NV("Reason", WhyKept.lookup_or(&Site, Reason));
      });
}

std::vector<Function *> Inliner::run() {
  for (CallSite &Site : Graph.sites())
    offer(Site);
  while (!Queue.empty()) {
    auto [Promised, Number] = Queue.top();
    Queue.pop();
    consider(Graph.sites()[Number], Promised);
  }
  for (const CallSite &Site : Graph.sites())
    if (Site.callee() && Percents.contains(Site.call()->getCaller()))
      remarkKept(Site);

  std::vector<Function *> Grown;
  for (Function &F : M)
    if (Percents.contains(&F) && Graph[F].Growth)
      Grown.push_back(&F);
  return Grown;
}

/// Both bodies have been optimised, so it is enough to join them: to pass
/// arguments in registers, and to thread the tests of the result.
static FunctionPassManager joiningPasses() {
  FunctionPassManager Passes;
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  Passes.addPass(JumpThreadingPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.addPass(InstCombinePass());
  return Passes;
}

unsigned layline::defaultGrowth(OptimizationLevel Level, bool IsLink) {
  constexpr unsigned ByLevel[] = {0, 0, 20, 50};
  // A link has more calls to choose from, and so uses more of its budget.
  return ByLevel[Level.getSpeedupLevel()] * (IsLink ? 4 : 5) / 5;
}

PreservedAnalyses
layline::inlineHotCalls(Module &M, ModuleAnalysisManager &MAM,
                        function_ref<bool(const Function &)> Wanted,
                        function_ref<unsigned(const Function &)> GrowthOf,
                        EstimatorChoice KindOf) {
  DenseMap<const Function *, unsigned> Percents;
  for (Function &F : make_filter_range(M, mayEstimate))
    if (Wanted(F) && !F.isDeclarationForLinker())
      Percents[&F] = GrowthOf(F);
  // With a real profile, LLVM's inliner has known what is hot.
  if (Percents.empty() || M.getProfileSummary(/*IsCS=*/false))
    return PreservedAnalyses::all();

  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Frequencies Estimate(M, KindOf);
  std::vector<Function *> Grown =
      Inliner(M, FAM, Estimate, std::move(Percents)).run();
  FunctionPassManager Passes = joiningPasses();
  for (Function *F : Grown)
    Passes.run(*F, FAM);
  return Grown.empty() ? PreservedAnalyses::all() : functionAnalysesPreserved();
}
