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

static bool mapTerms(json::ObjectMapper &Object, Terms &Result,
                     StringLiteral Key = "terms") {
  std::vector<double> Values;
  if (!Object.map(Key, Values) || Values.size() != TermNames.size())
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

static json::Value toJSON(const InlinedPart &Part) {
  return json::Object{{"source", Part.Source},
                      {"runs", Part.Runs},
                      {"earlyReturns", Part.EarlyReturns},
                      {"instructions", Part.Instructions},
                      {"jumps", Part.Jumps}};
}

static bool fromJSON(const json::Value &Value, InlinedPart &Part,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("source", Part.Source) &&
         Object.map("runs", Part.Runs) &&
         Object.map("earlyReturns", Part.EarlyReturns) &&
         Object.map("instructions", Part.Instructions) &&
         Object.map("jumps", Part.Jumps);
}

static json::Value toJSON(const JumpRecord &Jump) {
  return json::Object{{"to", Jump.To}, {"taken", Jump.Taken}};
}

static bool fromJSON(const json::Value &Value, JumpRecord &Jump,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("to", Jump.To) && Object.map("taken", Jump.Taken);
}

static json::Value toJSON(const BlockRecord &Block) {
  return json::Object{{"origin", Block.Origin}, {"offset", Block.Offset},
                      {"size", Block.Size},     {"runs", Block.Runs},
                      {"lines", Block.Lines},   {"jumps", Block.Jumps}};
}

static bool fromJSON(const json::Value &Value, BlockRecord &Block,
                     json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("origin", Block.Origin) &&
         Object.map("offset", Block.Offset) && Object.map("size", Block.Size) &&
         Object.map("runs", Block.Runs) && Object.map("lines", Block.Lines) &&
         Object.map("jumps", Block.Jumps);
}
} // namespace layline

json::Value layline::toJSON(const FunctionCost &Cost) {
  json::Object Calls;
  for (const auto &[Callee, Count] : Cost.Calls)
    Calls[Callee] = Count;
  return json::Object{{"symbol", jsonText(Cost.Symbol)},
                      {"weak", Cost.IsWeak},
                      {"source", Cost.Source},
                      {"terms", json::Array(Cost.Own.Values)},
                      {"calls", std::move(Calls)},
                      {"shortest", json::Array(Cost.Shortest.Values)},
                      {"jumps", Cost.Jumps},
                      {"callsMade", Cost.CallsMade},
                      {"inlined", Cost.Inlined},
                      {"blocks", Cost.Blocks},
                      {"bytes", Cost.Bytes},
                      {"lines", Cost.Lines},
                      {"loops", Cost.Loops}};
}

bool layline::fromJSON(const json::Value &Value, FunctionCost &Cost,
                       json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("symbol", Cost.Symbol) &&
         Object.map("weak", Cost.IsWeak) && Object.map("source", Cost.Source) &&
         mapTerms(Object, Cost.Own) && Object.map("calls", Cost.Calls) &&
         mapTerms(Object, Cost.Shortest, "shortest") &&
         Object.map("jumps", Cost.Jumps) &&
         Object.map("callsMade", Cost.CallsMade) &&
         Object.map("inlined", Cost.Inlined) &&
         Object.map("blocks", Cost.Blocks) && Object.map("bytes", Cost.Bytes) &&
         Object.map("lines", Cost.Lines) && Object.map("loops", Cost.Loops);
}
