//===- JSON.cpp - Costs, from the plugin to the command -------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "layline/Report/Text.h"
#include "layline/Tuning/Cost/MachineCost.h"

using namespace llvm;
using namespace layline;

static bool mapTerms(json::ObjectMapper &Object, Terms &Result) {
  std::vector<double> Values;
  if (!Object.map("terms", Values) || Values.size() != TermNames.size())
    return false;
  copy(Values, Result.Values.begin());
  return true;
}

static bool mapLine(json::ObjectMapper &Object, SourceLine &At) {
  return Object.map("file", At.File) && Object.map("line", At.Line);
}

json::Value layline::toJSON(const Waste &W) {
  return json::Object{{"kind", W.Kind},
                      {"file", jsonText(W.At.File)},
                      {"line", W.At.Line},
                      {"symbol", jsonText(W.Symbol)},
                      {"perIteration", W.PerIteration},
                      {"reason", W.Reason}};
}

namespace layline {
static bool fromJSON(const json::Value &Value, Waste &W, json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("kind", W.Kind) && mapLine(Object, W.At) &&
         Object.map("symbol", W.Symbol) &&
         Object.map("perIteration", W.PerIteration) &&
         Object.map("reason", W.Reason);
}

static json::Value toJSON(const LoopCost &Loop) {
  return json::Object{{"file", jsonText(Loop.At.File)},
                      {"line", Loop.At.Line},
                      {"iterations", Loop.Iterations},
                      {"terms", json::Array(Loop.Own.Values)},
                      {"waste", Loop.Wasted}};
}

static bool fromJSON(const json::Value &Value, LoopCost &Loop,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && mapLine(Object, Loop.At) &&
         Object.map("iterations", Loop.Iterations) &&
         mapTerms(Object, Loop.Own) && Object.map("waste", Loop.Wasted);
}
} // namespace layline

json::Value layline::toJSON(const FunctionCost &Cost) {
  json::Object Calls;
  for (const auto &[Callee, Count] : Cost.Calls)
    Calls[Callee] = Count;
  return json::Object{{"symbol", jsonText(Cost.Symbol)},
                      {"local", Cost.IsLocal},
                      {"source", Cost.Source},
                      {"terms", json::Array(Cost.Own.Values)},
                      {"calls", std::move(Calls)},
                      {"inlinedIds", Cost.InlinedIds},
                      {"inlinedRuns", Cost.InlinedRuns},
                      {"inlinedShares", Cost.InlinedShares},
                      {"bytes", Cost.Bytes},
                      {"lines", Cost.Lines},
                      {"loops", Cost.Loops}};
}

bool layline::fromJSON(const json::Value &Value, FunctionCost &Cost,
                       json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("symbol", Cost.Symbol) &&
         Object.map("local", Cost.IsLocal) &&
         Object.map("source", Cost.Source) && mapTerms(Object, Cost.Own) &&
         Object.map("calls", Cost.Calls) &&
         Object.map("inlinedIds", Cost.InlinedIds) &&
         Object.map("inlinedRuns", Cost.InlinedRuns) &&
         Object.map("inlinedShares", Cost.InlinedShares) &&
         Object.map("bytes", Cost.Bytes) && Object.map("lines", Cost.Lines) &&
         Object.map("loops", Cost.Loops);
}
