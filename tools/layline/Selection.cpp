//===- Selection.cpp - Which files make up a program ----------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Selection.h"
#include "layline/Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace layline;

Symbols::Symbols(const Module &M)
    : HasConstructors(M.getNamedGlobal("llvm.global_ctors")) {
  for (const GlobalValue &G : M.global_values()) {
    StringRef Name = GlobalValue::dropLLVMManglingEscape(G.getName());
    if (G.hasLocalLinkage() || Name.starts_with("llvm."))
      continue;
    if (G.isDeclarationForLinker())
      Needed.push_back(Name.str());
    else
      Defined.insert(Name);
    if (G.isStrongDefinitionForLinker())
      Strong.insert(Name);
  }
}

static bool overlap(const StringSet<> &Few, const StringSet<> &Many) {
  return any_of(Few.keys(),
                [&](StringRef Name) { return Many.contains(Name); });
}

std::vector<size_t> layline::withoutRepeats(ArrayRef<Unit> Units,
                                            ArrayRef<Symbols> Tables) {
  StringMap<StringSet<>> ByFile;
  std::vector<size_t> Kept;
  for (const auto &[Index, U, Own] : enumerate(Units, Tables)) {
    auto [It, IsNew] = ByFile.try_emplace(realPath(U.File));
    if (IsNew || (!Own.Strong.empty() && !overlap(Own.Strong, It->second))) {
      Kept.push_back(Index);
      It->second.insert_range(Own.Strong.keys());
    }
  }
  return Kept;
}

/// CMake and Meson keep the objects of each target in a folder of its name.
static std::string targetOf(const Unit &U) {
  static const Regex Folder("CMakeFiles/([^/]+)\\.dir/|([^/]+)\\.p/");
  SmallVector<StringRef, 3> Parts;
  return Folder.match(U.Output, &Parts) ? (Parts[1] + Parts[2]).str() : "";
}

static std::string programName(const Unit &Main) {
  std::string Target = targetOf(Main);
  return Target.empty() ? Main.File : Target;
}

static std::vector<size_t> link(ArrayRef<Unit> Units, ArrayRef<Symbols> Tables,
                                ArrayRef<size_t> Mains, size_t Main) {
  std::vector<size_t> Linked;
  Symbols Sum;
  auto Add = [&](size_t Index) {
    if (overlap(Tables[Index].Strong, Sum.Strong) ||
        is_contained(Linked, Index))
      return;
    Linked.push_back(Index);
    Sum.Defined.insert_range(Tables[Index].Defined.keys());
    Sum.Strong.insert_range(Tables[Index].Strong.keys());
    append_range(Sum.Needed, Tables[Index].Needed);
  };
  Add(Main);

  StringSet<> Programs;
  for (size_t Index : Mains)
    Programs.insert(targetOf(Units[Index]));
  std::string Own = targetOf(Units[Main]);
  StringMap<SmallVector<size_t, 1>> Definers;
  for (const auto &[Index, U, Table] : enumerate(Units, Tables)) {
    std::string Target = targetOf(U);
    // Nothing refers to a file that registers itself at start-up.
    if (Own.empty() ? Mains.size() == 1 && Table.HasConstructors
                    : Target == Own)
      Add(Index);
    else if (Target.empty() || !Programs.contains(Target))
      for (StringRef Name : Table.Defined.keys())
        Definers[Name].push_back(Index);
  }
  for (size_t Next = 0; Next < Sum.Needed.size(); ++Next)
    for (size_t Index : Definers.lookup(Sum.Needed[Next]))
      if (!Sum.Defined.contains(Sum.Needed[Next]))
        Add(Index);
  sort(Linked);
  return Linked;
}

Expected<std::vector<size_t>> layline::selectProgram(ArrayRef<Unit> Units,
                                                     ArrayRef<Symbols> Tables,
                                                     StringRef Name) {
  std::vector<size_t> Mains;
  std::set<std::string> Names;
  for (const auto &[Index, U, Table] : enumerate(Units, Tables))
    if (Table.Strong.contains("main")) {
      Mains.push_back(Index);
      Names.insert(programName(U));
    }
  if (Name.empty() && Mains.empty())
    return withoutRepeats(Units, Tables);
  for (size_t Main : Mains)
    if (Name.empty() ? Names.size() == 1
                     : Name == programName(Units[Main]) ||
                           realPath(Name) == realPath(Units[Main].File))
      return link(Units, Tables, Mains, Main);

  std::string Message =
      Name.empty()
          ? "the compilation database has several programs"
          : "the compilation database has no program '" + Name.str() + "'";
  if (!Names.empty())
    Message += "; choose one with --program:";
  for (const std::string &Each : Names)
    Message += "\n  " + printable(Each);
  return createStringError(Message);
}
