//===- Cost.cpp - layline cost --------------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "Program.h"
#include "layline/Report/Text.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;

static Error runCost(Invocation &Call);

static Command Self("cost", "Estimate where a program spends its time", R"(
  layline cost main.c parser.c -- -O3
  layline cost -p build --profile default.profraw -o cost.json
)",
                    Product::Document, runCost);
static ListingOptions Options(Self);

/// Without a profile, nothing says how long the program runs.
static std::string formatCost(double Cost) {
  return Options.isProfiled() ? formatTime(Cost)
                              : formatv("{0:F1}", Cost).str();
}

static void writeText(const ProgramCost &Cost, raw_ostream &OS) {
  const CostWeights &Weights = CostWeights::builtIn();
  double Total = Weights.timeOf(Cost.Sum);
  StringRef Measure = Options.isProfiled() ? "time" : "units";
  OS << (Options.isProfiled() ? "Estimated run time: " : "Relative cost: ")
     << formatCost(Total) << (Options.isProfiled() ? "" : " units") << " ("
     << Options.basis() << ")\n\n"
     << formatv("{0,-12} {1,20} {2,12} {3,7}\n", "term", "count", Measure,
                "share");
  for (auto [Name, Count, Time] :
       zip(TermNames, Cost.Sum.Values, Weights.apply(Cost.Sum).Values))
    OS << formatv("{0,-12} {1,20:F0} {2,12} {3,7:P1}\n", Name, Count,
                  formatCost(Time), shareOf(Time, Total));

  OS << formatv("\n{0,12} {1,7} {2,14}  {3,-12} function\n", Measure, "share",
                "runs", "largest term");
  for (const ProgramCost::Function &F :
       ArrayRef(Cost.Functions).take_front(Options.Top)) {
    Terms Times = Weights.apply(F.Sum);
    double Time = sum_of(Times.Values);
    if (Time > 0)
      OS << formatv("{0,12} {1,7:P1} {2,14:F1}  {3,-12} {4}\n",
                    formatCost(Time), shareOf(Time, Total), F.Runs,
                    TermNames[max_element(Times.Values) - Times.Values.begin()],
                    printable(demangle(F.Code->Symbol)));
  }
}

static void writeTerms(const Terms &Sum, json::OStream &J) {
  Options.writeCost(CostWeights::builtIn().timeOf(Sum), J);
  J.attributeObject("terms", [&] {
    for (auto [Name, Count] : zip(TermNames, Sum.Values))
      J.attribute(Name, Count);
  });
}

static void writeFields(const ProgramCost &Cost, ArrayRef<Unit> Units,
                        json::OStream &J) {
  writeTerms(Cost.Sum, J);
  J.attribute("bytes", Cost.Bytes);
  J.attributeObject("weights", [&] {
    for (auto [Name, Weight] :
         zip(TermNames, CostWeights::builtIn().Nanoseconds.Values))
      J.attribute(Name, Weight);
  });
  J.attributeArray("functions", [&] {
    for (const ProgramCost::Function &F : Cost.Functions)
      J.object([&] {
        J.attribute("symbol", F.Code->Symbol);
        J.attribute("name", jsonText(demangle(F.Code->Symbol)));
        J.attribute("file", jsonText(Units[F.Unit].File));
        J.attribute("runs", F.Runs);
        writeTerms(F.Sum, J);
      });
  });
  J.attributeArray("external", [&] {
    for (const auto &Pair : Cost.Externals)
      J.value(json::Object{{"symbol", Pair.first},
                           {"calls", Pair.second.Time.Calls},
                           {"ticks", Pair.second.Time.Ticks},
                           {"measured", Pair.second.IsMeasured}});
  });
}

static Error runCost(Invocation &Call) {
  return Options.write(Call, writeText, writeFields);
}
