//===- Inlining.cpp - Spend a budget of code on hot calls -----------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Steering/Inlining.h"
#include "Budget.h"
#include "HeatGraph.h"
#include "InlineTrade.h"
#include "layline/Estimate/Frequency/Frequencies.h"
#include "layline/Steering/RareCallAdvisor.h"
#include "layline/Support/Analyses.h"
#include "layline/Support/CodeSize.h"
#include "layline/Support/Eligibility.h"
#include "layline/Transforms/FirstByte.h"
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
STATISTIC(NumFirstBytes, "Comparisons whose first byte was inlined");
STATISTIC(NumDeleted, "Functions that lost their last call");

/// Larger callees take 4% of the calls of the training programs.
static constexpr unsigned MaxCalleeSize = 800;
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

  /// The callee, or the copy of its early exit. A comparison has neither.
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
          Budget &Funds);

  /// Returns the functions that have grown.
  std::vector<Function *> run();

private:
  using Appraiser = function_ref<std::optional<InlineTrade>(Function &Body)>;

  bool isAffordable(const Plan &P) const {
    return P.Outlay * P.Steps <= Funds.Left;
  }
  Plan planWhole(const CallSite &Site, InlineTrade Trade);
  Plan planExit(const CallSite &Site, InlineTrade Trade);
  SmallVector<Plan, 2> plansFor(const CallSite &Site, Appraiser Appraise);
  std::optional<StringRef> whyOverLimits(const CallSite &Site, const Plan &P);
  void offer(CallSite &Site);
  void consider(CallSite &Site, double Promised);
  void carryOut(CallSite &Site, const Plan &P);
  void carryOutFirstByte(CallSite &Site, const Plan &P);
  void remarkKept(const CallSite &Site);

  Module &M;
  FunctionAnalysisManager &FAM;
  Budget &Funds;
  HeatGraph Graph;
  /// The most that a site can be worth, and its number.
  std::priority_queue<std::pair<double, unsigned>> Queue;
  DenseMap<const CallSite *, StringRef> WhyKept;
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
                 Budget &Funds)
    : M(M), FAM(FAM), Funds(Funds), Graph(M, FAM, Estimate) {
  // Had these been inlined, arguments and dead callees would have paid for
  // half.
  for (const CallSite &Site : Graph.sites())
    if (Site.callee() && wasKeptAsRare(*Site.call()))
      Funds.Left +=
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

static Plan planFirstByte(const CallSite &Site) {
  // The call, the jump through the PLT, and the first round of a vector loop.
  constexpr double Saving = 25, Taken = 0.8;
  unsigned Cost = firstByteCost(*Site.call());
  return {nullptr, Cost, Site.Heat * (Taken * Saving - Cost), double(Cost)};
}

/// Returns the ways to inline at \p Site, the preferred one first.
SmallVector<Plan, 2> Inliner::plansFor(const CallSite &Site,
                                       Appraiser Appraise) {
  if (Site.IsComparison)
    return {planFirstByte(Site)};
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
    if (SlowPart.value() < 2 * Funds.Price)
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
  if (P.Body && Site.FrameAround + frameSize(*P.Body) >
                    (Caller.doesNotRecurse() ? 2048 : MaxFrame))
    return "its locals would take too much of the caller's stack";
  return std::nullopt;
}

/// Queues \p Site if it may be worth inlining. To analyse it can wait.
void Inliner::offer(CallSite &Site) {
  Function *Callee = Site.callee();
  if (!Site.hasBody() || Site.Heat == 0 ||
      !Funds.Callers.contains(Site.call()->getCaller()))
    return;
  double Best = 0;
  for (const Plan &P : plansFor(Site, [&](Function &Body) {
         return bestCaseTrade(*Site.call(), &Body == Callee ? Graph[Body].size()
                                                            : codeSize(Body));
       }))
    Best = std::max(Best, P.value());
  if (Best >= Funds.Price)
    Queue.emplace(Best, Site.Number);
}

/// Inlines at a site that was queued with the value \p Promised, unless another
/// is now worth more.
void Inliner::consider(CallSite &Site, double Promised) {
  if (!Site.hasBody() || Site.Heat == 0)
    return;
  CallBase &Call = *Site.call();
  if (std::optional<StringRef> Reason =
          Site.callee() ? whyNotInline(Call, FAM) : std::nullopt) {
    WhyKept[&Site] = *Reason;
    return;
  }
  SmallVector<Plan, 2> Plans = plansFor(
      Site, [&](Function &Body) { return analyseTrade(Call, Body, FAM); });
  if (Plans.empty())
    WhyKept[&Site] = "LLVM cannot inline the callee";
  for (const Plan &P : Plans) {
    LLVM_DEBUG(dbgs() << Call.getCalledFunction()->getName() << " in "
                      << Call.getCaller()->getName() << ": heat " << Site.Heat
                      << ", cost " << P.Cost << ", value " << P.value()
                      << ", budget " << Funds.Left << "\n");
    if (P.value() < Funds.Price)
      continue;
    if (std::optional<StringRef> Reason = whyOverLimits(Site, P)) {
      WhyKept[&Site] = *Reason;
      continue;
    }
    if (P.value() < Promised && !Queue.empty() && P.value() < Queue.top().first)
      return Queue.emplace(P.value(), Site.Number);
    return P.Body ? carryOut(Site, P) : carryOutFirstByte(Site, P);
  }
}

static ore::NV heatOf(const CallSite &Site) {
  return {"Heat", formatv("{0:F2}", Site.Heat).str()};
}

/// To be called while the call is still there.
static OptimizationRemark describe(const CallSite &Site, StringRef Part,
                                   unsigned Cost) {
  CallBase &Call = *Site.call();
  return OptimizationRemark(RemarkPassName, "Inlined", &Call)
         << "inlined " << Part << ore::NV("Callee", Call.getCalledFunction())
         << " into " << ore::NV("Caller", Call.getCaller())
         << ": the call's heat is " << heatOf(Site) << ", and it adds "
         << ore::NV("Cost", Cost) << " instructions";
}

void Inliner::carryOutFirstByte(CallSite &Site, const Plan &P) {
  OptimizationRemarkEmitter(Site.call()->getCaller(), /*BFI=*/nullptr)
      .emit([&] { return describe(Site, "the first byte of ", P.Cost); });
  Graph.compareFirstByteAt(Site, P.Cost);
  ++NumFirstBytes;
  Funds.Left -= P.Cost;
}

void Inliner::carryOut(CallSite &Site, const Plan &P) {
  Function &Caller = *Site.call()->getCaller(), &Callee = *Site.callee();
  bool IsWhole = P.Body == &Callee;
  OptimizationRemark Remark =
      describe(Site, IsWhole ? "" : "the early exit of ", P.Cost);
  std::optional<SmallVector<CallSite *>> Exposed =
      Graph.inlineAt(Site, *P.Body, P.Cost);
  if (!Exposed) {
    WhyKept[&Site] = "LLVM cannot inline the callee";
    return;
  }
  ++(IsWhole ? NumInlined : NumExitsInlined);
  Funds.Left -= P.Cost;
  OptimizationRemarkEmitter(&Caller, /*BFI=*/nullptr).emit([&] {
    return Remark;
  });

  double Refund = refundFor(Callee) * Graph[Callee].size();
  if (Graph.deleteIfUnused(Callee)) {
    ++NumDeleted;
    Funds.Callers.erase(&Callee);
    Funds.Left += Refund;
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
    if (Site.callee() && Funds.Callers.contains(Site.call()->getCaller()))
      remarkKept(Site);

  std::vector<Function *> Grown;
  for (Function &F : M)
    if (Funds.Callers.contains(&F) && Graph[F].Growth)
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

PreservedAnalyses layline::inlineHotCalls(Module &M, ModuleAnalysisManager &MAM,
                                          const GrowthChoices &Choices) {
  Budget Funds(M, Choices);
  if (Funds.Callers.empty())
    return PreservedAnalyses::all();

  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Frequencies Estimate(M, Choices.KindOf);
  Function &First =
      *find_if(M, [&](Function &F) { return Funds.Callers.contains(&F); });
  OptimizationRemarkEmitter(&First, /*BFI=*/nullptr).emit([&] {
    return OptimizationRemarkAnalysis(RemarkPassName, "Budget", &First)
           << "inlining and copies of loops may add "
           << ore::NV("Budget", uint64_t(Funds.Left))
           << " instructions to this file";
  });
  // The files that use up their budget have the hottest loops too.
  double ForLoops = Funds.Left * Budget::ShareOfLoops;
  Funds.Left -= ForLoops;
  std::vector<Function *> Grown = Inliner(M, FAM, Estimate, Funds).run();
  Funds.Left += ForLoops;
  Funds.handOver(M);
  FunctionPassManager Passes = joiningPasses();
  for (Function *F : Grown)
    Passes.run(*F, FAM);
  return Grown.empty() ? PreservedAnalyses::all() : functionAnalysesPreserved();
}
