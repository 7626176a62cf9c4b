//===- Advisor.cpp - Wrong guesses, and how to mend them ------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Advisor.h"
#include "Hintable.h"
#include "layline/Report/Text.h"
#include "layline/Report/Writers.h"
#include "layline/Tuning/Cost/Guesses.h"
#include "layline/Tuning/Recipe/Entries.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <filesystem>

using namespace llvm;
using namespace layline;

static constexpr size_t MaxAdvised = 100;

namespace {
struct Counted {
  const SourceFunction *Function = nullptr;
  const CountedBranch *Branch = nullptr;
};

/// Counts by the label of a successor.
using Tally = std::map<std::string, double>;

class Advisor {
public:
  Advisor(const Invocation &Call, const Program &P, SourceFiles &Files);

  Error judge();
  Error findExpressions();
  Error trace();
  void advise();
  Error check();

  std::vector<WrongGuess> Wrong;

private:
  MutableArrayRef<WrongGuess> advised() {
    return MutableArrayRef(Wrong).take_front(MaxAdvised);
  }
  Error forEachThatRan(function_ref<Error(size_t, StringRef Path)> Work) const;
  Expected<std::vector<std::string>> flagsForEdits(ArrayRef<Wrapping> Edits);
  std::optional<Advice> hintFor(const WrongGuess &W);

  const Invocation &Call;
  const Program &P;
  SourceFiles &Files;
  DenseMap<uint64_t, Counted> ByOrigin;
  std::vector<std::pair<FileRange, Hintable>> Candidates;
  /// The candidate that decides each origin, and how each candidate came out.
  DenseMap<uint64_t, size_t> Deciders;
  std::vector<Tally> Outcomes;
  /// The label of what that candidate mostly was, at each origin.
  DenseMap<uint64_t, std::string> Usual;
  std::deque<Scratch> Copies;
  mutable std::mutex Mutex;
};
} // namespace

static void addRuns(Tally &Sum, const CountedBranch &Branch) {
  for (const CountedBranch::Successor &To : Branch.Successors)
    Sum[To.Label] += To.Runs;
}

static double runsOf(const Tally &Counts) {
  return sum_of(make_second_range(Counts), 0.0);
}

Advisor::Advisor(const Invocation &Call, const Program &P, SourceFiles &Files)
    : Call(Call), P(P), Files(Files) {
  for (const SourceUnit &Unit : P.sources())
    for (const SourceFunction &F : Unit.Functions)
      for (const CountedBranch &Branch : F.Branches)
        ByOrigin.try_emplace(originOf(F.Id, Branch.Block),
                             Counted{&F, &Branch});
}

/// \p Work gets the index of a unit, and the path of a temporary file.
Error Advisor::forEachThatRan(
    function_ref<Error(size_t, StringRef)> Work) const {
  return forEachUnit(Call.units(), Call.jobs(), [&](size_t I) -> Error {
    if (all_of(P.sources()[I].Functions,
               [](const SourceFunction &F) { return F.Branches.empty(); }))
      return Error::success();
    Scratch Directory;
    if (Error E = Directory.create())
      return E;
    return Work(I, Directory.path("unit.bc"));
  });
}

/// Passes the bitcode of \p U to \p Edit, optimises it into the file \p Path,
/// and passes that to \p Use.
static Error optimise(const Compiler &Clang, const Unit &U, StringRef Path,
                      function_ref<void(Module &)> Edit,
                      function_ref<void(Module &)> Use) {
  if (Error E = withModule(U.Input, [&](Module &M) {
        Edit(M);
        return saveModule(M, Path);
      }))
    return E;
  std::string Optimised = (Path + ".optimised").str();
  if (Error E = Clang.compile(withBitcode(U, Path), {"-emit-llvm"}, Optimised))
    return E;
  return withModule(Optimised, [&](Module &M) {
    Use(M);
    return Error::success();
  });
}

Error Advisor::judge() {
  std::vector<std::vector<JudgedCopy>> ByUnit(P.units().size());
  if (Error E = forEachThatRan([&](size_t I, StringRef Path) {
        return optimise(
            Call.compiler(), P.units()[I], Path,
            [&](Module &M) { setCountedWeights(M, P.sources()[I]); },
            [&](Module &M) { ByUnit[I] = judgeGuesses(M); });
      }))
    return E;
  std::map<uint64_t, SmallVector<JudgedCopy, 1>> CopiesOf;
  for (const std::vector<JudgedCopy> &Own : ByUnit)
    for (const JudgedCopy &Copy : Own)
      if (ByOrigin.contains(Copy.Origin))
        CopiesOf[Copy.Origin].push_back(Copy);

  // Instances of a template, and a static function in a header, share a place.
  std::map<std::pair<SourceLocation, StringRef>, WrongGuess> ByPlace;
  for (const auto &[Origin, Own] : CopiesOf) {
    // A smaller difference may well turn round on another input.
    constexpr double LeastLoss = 0.05;
    const JudgedCopy &Worst =
        *max_element(Own, [](auto &A, auto &B) { return A.Loss < B.Loss; });
    if (Worst.Loss < LeastLoss)
      continue;
    auto [F, Branch] = ByOrigin.lookup(Origin);
    Tally Counts;
    addRuns(Counts, *Branch);
    double Loss = sum_of(map_range(Own, [](auto &Copy) { return Copy.Loss; }));
    WrongGuess Here = {
        .Branch = {Branch->At.File, unsigned(Branch->At.Line),
                   Branch->At.Column},
        .Source = oneLine(Files.line(Branch->At.File, Branch->At.Line)),
        .Symbol = F->Symbol,
        .Origin = Origin,
        .Reason = Worst.Reason.str(),
        .Percent = 100 * Worst.Guess,
        .Runs = uint64_t(runsOf(Counts)),
        .ActualCount = uint64_t(max_element(Counts, less_second())->second),
        .Cost = uint64_t(runsOf(Counts) * Loss / Own.size())};
    WrongGuess &Known = ByPlace[{Here.Branch, Branch->LongKey}];
    if (Here.Cost > Known.Cost)
      std::swap(Here, Known);
    Known.Cost += Here.Cost;
  }
  // Less is not worth a change to the source.
  constexpr double LeastShare = 1e-4;
  double Least = 0;
  for (const Counted &Each : make_second_range(ByOrigin))
    for (const CountedBranch::Successor &To : Each.Branch->Successors)
      Least += To.Runs;
  Least *= LeastShare;
  copy_if(make_second_range(ByPlace), std::back_inserter(Wrong),
          [&](const WrongGuess &W) { return W.Cost > Least; });
  return Error::success();
}

static void sortByCost(std::vector<WrongGuess> &Wrong) {
  sort(Wrong, [](const WrongGuess &A, const WrongGuess &B) {
    return std::tie(B.Cost, A.Branch, A.Origin) <
           std::tie(A.Cost, B.Branch, B.Origin);
  });
}

Error Advisor::findExpressions() {
  sortByCost(Wrong);
  LineSet Lines;
  for (const WrongGuess &W : advised())
    Lines.emplace(realPath(W.Branch.File), W.Branch.Line);
  Expected<std::string> Driver = Call.compiler().driverPath();
  if (!Driver)
    return Driver.takeError();
  // A file that did not run may still expand a macro.
  Hintables All;
  if (Error E = forEachUnit(Call.units(), Call.jobs(), [&](size_t I) {
        Hintables Own = findHintables(*Driver, Call.units()[I], Lines);
        std::lock_guard Lock(Mutex);
        All.add(Own);
        return Error::success();
      }))
    return E;
  // Clang takes the names of a file and its copy with a semicolon between.
  for (const auto &[Range, Own] : All.Found)
    if (Own.IsWanted && All.isSafe(Range) && !Range.File.contains(';'))
      Candidates.emplace_back(Range, Own);
  return Error::success();
}

/// An empty \p Probability gives the plain builtin.
static Wrapping wrap(const FileRange &Range, Hintable::Form Kind,
                     StringRef Value, StringRef Probability) {
  StringRef Open = Kind == Hintable::Form::Scalar   ? "!!("
                   : Kind == Hintable::Form::Object ? "static_cast<bool>("
                                                    : "";
  return {Range.File, Range.Begin, Range.End,
          formatv("__builtin_expect{0}({1}",
                  Probability.empty() ? "" : "_with_probability", Open),
          formatv("{0}, {1}{2}{3})", Open.empty() ? "" : ")", Value,
                  Probability.empty() ? "" : ", ", Probability)};
}

static std::map<std::string, std::string> editFiles(ArrayRef<Wrapping> Edits,
                                                    SourceFiles &Files) {
  std::map<std::string, std::vector<Wrapping>> ByFile;
  for (const Wrapping &Edit : Edits)
    ByFile[Edit.File].push_back(Edit);
  std::map<std::string, std::string> Texts;
  for (const auto &[File, Own] : ByFile)
    Texts[File] = applyEdits(Files.text(File), Own);
  return Texts;
}

/// Returns the flags that make clang read edited copies of the files.
Expected<std::vector<std::string>>
Advisor::flagsForEdits(ArrayRef<Wrapping> Edits) {
  Scratch &Directory = Copies.emplace_back();
  if (Error E = Directory.create())
    return E;
  std::vector<std::string> Flags;
  for (const auto &[File, Text] : editFiles(Edits, Files)) {
    std::string Copy = Directory.path(Twine(Flags.size()));
    if (Error E = writeFile(Copy, Text))
      return E;
    append_values(Flags, "-Xclang=-remap-file",
                  ("-Xclang=" + Twine(File) + ";" + Copy).str());
  }
  return Flags;
}

Error Advisor::trace() {
  std::vector<Wrapping> Edits;
  for (auto [Index, Each] : enumerate(Candidates))
    Edits.push_back(wrap(Each.first, Each.second.Kind, "0", markerFor(Index)));
  auto Flags = flagsForEdits(Edits);
  if (!Flags)
    return Flags.takeError();
  Outcomes.resize(Candidates.size());
  return forEachThatRan([&](size_t I, StringRef Path) -> Error {
    Unit Marked = Call.units()[I];
    append_range(Marked.Arguments, *Flags);
    // Its branches then get no hints, but entries.
    if (errorToBool(Call.compiler().emitBitcode(Marked, Path)))
      return Error::success();
    return withModule(Path, [&](Module &M) {
      std::lock_guard Lock(Mutex);
      for (const MarkedBranch &Found : findMarked(M)) {
        const CountedBranch *Branch = ByOrigin.lookup(Found.Origin).Branch;
        if (!Branch || Found.Index >= Candidates.size())
          continue;
        auto Blocks = to_vector(
            map_range(Branch->Successors, [](auto &To) { return To.Block; }));
        // A hint around `!x` undoes the swap by which clang spares the
        // negation.
        bool IsSwapped = Blocks.size() == 2 && Blocks != Found.Successors;
        if (IsSwapped)
          std::swap(Blocks[0], Blocks[1]);
        if (Blocks != Found.Successors ||
            !Deciders.try_emplace(Found.Origin, Found.Index).second)
          continue;
        CountedBranch Seen = *Branch;
        if (IsSwapped)
          std::swap(Seen.Successors[0].Runs, Seen.Successors[1].Runs);
        addRuns(Outcomes[Found.Index], Seen);
        Usual[Found.Origin] =
            max_element(Seen.Successors, [](auto &A, auto &B) {
              return A.Runs < B.Runs;
            })->Label;
      }
      return Error::success();
    });
  });
}

std::optional<Advice> Advisor::hintFor(const WrongGuess &W) {
  auto It = Deciders.find(W.Origin);
  if (It == Deciders.end())
    return std::nullopt;
  const auto &[Range, Expression] = Candidates[It->second];
  const Tally &Counts = Outcomes[It->second];
  auto [Label, Runs] = *max_element(Counts, less_second());
  double Share = Runs / runsOf(Counts);
  // The other expansions of a macro may go the other way. And a hint names one
  // case, so it suits only a switch that mostly takes that one.
  constexpr double LeastShare = 0.525, NearlyAlways = 0.995;
  bool IsChoice = Expression.Kind == Hintable::Form::Choice;
  if (Label != Usual.lookup(W.Origin) || Share < LeastShare ||
      (IsChoice && !Expression.Cases.contains(Label)))
    return std::nullopt;
  std::string Value =
      IsChoice ? Expression.Cases.at(Label) : std::to_string(Label.empty());
  Wrapping Edit =
      wrap(Range, Expression.Kind, Value,
           Share < NearlyAlways ? formatv("{0:F2}", Share).str() : "");
  StringRef Text = Files.text(Range.File).slice(Range.Begin, Range.End);
  StringRef File = Range.File;
  if (File == realPath(W.Branch.File))
    File = W.Branch.File;
  else
    File.consume_front(realPath(".") + "/");
  return Advice{Edit.Before + oneLine(Text) + Edit.After,
                Edit,
                {File.str(), Expression.Line}};
}

void Advisor::advise() {
  std::map<Wrapping, WrongGuess *> Hinted;
  for (WrongGuess &W : advised()) {
    W.Fix = hintFor(W);
    auto [F, Branch] = ByOrigin.lookup(W.Origin);
    if (ListEntry Entry = entryFor(*F, *Branch); !W.Fix && !Entry.Value.empty())
      W.Fix = {Entry.str()};
    // The expansions of a macro are one guess to whoever wrote it.
    if (W.Fix && W.Fix->Edit)
      if (auto [It, IsNew] = Hinted.try_emplace(*W.Fix->Edit, &W); !IsNew)
        It->second->Cost += std::exchange(W.Cost, 0);
  }
  erase_if(Wrong, [](const WrongGuess &W) { return !W.Cost; });
  sortByCost(Wrong);
}

static std::vector<Wrapping> editsOf(ArrayRef<WrongGuess> Wrong) {
  std::vector<Wrapping> Edits;
  for (const WrongGuess &W : Wrong)
    if (W.Fix && W.Fix->Edit)
      Edits.push_back(*W.Fix->Edit);
  return Edits;
}

Error Advisor::check() {
  auto Flags = flagsForEdits(editsOf(Wrong));
  if (!Flags)
    return Flags.takeError();
  std::string Entries, ListPath = Copies.back().path("list");
  for (const WrongGuess &W : Wrong)
    if (W.Fix && !W.Fix->Edit)
      Entries += W.Fix->Text + "\n";
  if (Error E = writeFile(ListPath, Entries))
    return E;
  addOption(*Flags, "-layline-list=" + ListPath);

  DenseSet<uint64_t> Weighted;
  if (Error E = forEachThatRan([&](size_t I, StringRef Path) -> Error {
        Unit Hinted = Call.units()[I];
        append_range(Hinted.Arguments, *Flags);
        if (errorToBool(Call.compiler().emitBitcode(Hinted, Path)))
          return Error::success();
        return optimise(Call.compiler(), withBitcode(Hinted, Path), Path,
                        markBlocks, [&](Module &M) {
                          std::lock_guard Lock(Mutex);
                          Weighted.insert_range(findWeighted(M));
                        });
      }))
    return E;
  for (WrongGuess &W : Wrong)
    if (!Weighted.contains(W.Origin))
      W.Fix.reset();
  return Error::success();
}

Expected<std::vector<WrongGuess>>
layline::findWrongGuesses(const Invocation &Call, const Program &P,
                          SourceFiles &Files) {
  Advisor Own(Call, P, Files);
  if (Error E = Own.judge())
    return E;
  if (Own.Wrong.empty())
    return Own.Wrong;
  if (Error E = Own.findExpressions())
    return E;
  if (Error E = Own.trace())
    return E;
  Own.advise();
  if (Error E = Own.check())
    return E;
  return Own.Wrong;
}

std::string layline::writePatch(ArrayRef<WrongGuess> Wrong, SourceFiles &Files,
                                raw_ostream &OS) {
  namespace fs = std::filesystem;
  std::map<std::string, std::string> Texts = editFiles(editsOf(Wrong), Files);
  // Git takes no path that leads upwards.
  fs::path Root = realPath(".");
  auto IsOutside = [&](const std::string &File) {
    return *fs::path(File).lexically_relative(Root).begin() == "..";
  };
  if (!Texts.empty() && any_of(make_first_range(Texts), IsOutside))
    for (Root = fs::path(Texts.begin()->first).parent_path();
         any_of(make_first_range(Texts), IsOutside);)
      Root = Root.parent_path();
  for (const auto &[File, Text] : Texts)
    writeDiff(fs::path(File).lexically_relative(Root).native(),
              Files.text(File), Text, OS);
  return Root;
}
