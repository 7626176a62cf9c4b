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

static Command Self("cost", "Estimate how long a program runs", R"(
  layline cost main.c parser.c -- -O3
  layline cost -p build --profile default.profraw -o cost.json
)",
                    Product::Document, runCost);
static ListingOptions Options(Self);

static void writeText(const ProgramCost &Cost, raw_ostream &OS) {
  const CostWeights &Weights = CostWeights::builtIn();
  double Total = Weights.timeOf(Cost.Sum);
  OS << formatv("Estimated run time: {0} ({1})\n\n", formatTime(Total),
                Options.basis())
     << formatv("{0,-12} {1,20} {2,10} {3,7}\n", "term", "count", "time",
                "share");
  for (auto [Name, Count, Time] :
       zip(TermNames, Cost.Sum.Values, Weights.apply(Cost.Sum).Values))
    OS << formatv("{0,-12} {1,20:F0} {2,10} {3,7:P1}\n", Name, Count,
                  formatTime(Time), shareOf(Time, Total));

  OS << formatv("\n{0,10} {1,7} {2,14}  {3,-12} function\n", "time", "share",
                "runs", "largest term");
  for (const ProgramCost::Function &F :
       ArrayRef(Cost.Functions).take_front(Options.Top)) {
    Terms Times = Weights.apply(F.Sum);
    double Time = sum_of(Times.Values);
    if (Time > 0)
      OS << formatv("{0,10} {1,7:P1} {2,14:F1}  {3,-12} {4}\n",
                    formatTime(Time), shareOf(Time, Total), F.Runs,
                    TermNames[max_element(Times.Values) - Times.Values.begin()],
                    printable(demangle(F.Code->Symbol)));
  }
}

static void writeTerms(const Terms &Sum, json::OStream &J) {
  J.attribute("nanoseconds", CostWeights::builtIn().timeOf(Sum));
  J.attributeObject("terms", [&] {
    for (auto [Name, Count] : zip(TermNames, Sum.Values))
      J.attribute(Name, Count);
  });
}

static void writeFields(const ProgramCost &Cost, ArrayRef<Unit> Units,
                        json::OStream &J) {
  writeTerms(Cost.Sum, J);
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
