//===- layline.cpp - The layline command ----------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Interrupt.h"
#include "Invocation.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace layline;

static std::vector<Verb *> &verbs() {
  static std::vector<Verb *> All;
  return All;
}

Verb::Verb(StringRef Name, StringRef Description, StringRef Examples)
    : SubCommand(Name, Description), Examples(Examples) {
  verbs().insert(
      partition_point(verbs(), [&](Verb *V) { return V->getName() < Name; }),
      this);
}

ArrayRef<Verb *> Verb::all() { return verbs(); }

cl::OptionCategory &layline::toolCategory() {
  static cl::OptionCategory Category("Layline options");
  return Category;
}

Command::Command(StringRef Name, StringRef Description, StringRef Examples,
                 Product Makes, Action Run)
    : Verb(Name, Description, Examples), Makes(Makes), Run(Run),
      Files(cl::Positional, cl::desc("FILE... [-- CLANG FLAGS]"),
            cl::sub(*this), cl::cat(toolCategory())),
      Output("o", cl::sub(*this), cl::cat(toolCategory())),
      Database("p", cl::value_desc("path"),
               cl::desc("A compile_commands.json, or its directory"),
               cl::sub(*this), cl::cat(toolCategory())),
      Program(
          "program", cl::value_desc("name"),
          cl::desc("The database's program: its target, or its file with main"),
          cl::sub(*this), cl::cat(toolCategory())),
      Clang("clang", cl::value_desc("program"), cl::desc("The clang to run"),
            cl::sub(*this), cl::cat(toolCategory())),
      Jobs("j", cl::Prefix, cl::value_desc("count"),
           cl::desc("Files to compile at once (default: one for each core)"),
           cl::sub(*this), cl::cat(toolCategory())) {
  if (Makes == Product::Program) {
    Output.setValueStr("program");
    Output.setDescription("The program to write");
  } else {
    Output.setValueStr("file");
    Output.setDescription("Where to write (default: the standard output)");
    Output.setInitialValue("-");
  }
}

Error Command::run(ArrayRef<std::string> ClangFlags, InputFiles &Inputs) {
  Invocation Call(*this, ClangFlags, Inputs);
  return runInterruptibly([&] { return Run(Call); });
}

ProfileOption::ProfileOption(Command &Owner)
    : opt("profile", cl::value_desc("file"),
          cl::desc("A profile from 'layline instrument', -fprofile-generate or "
                   "-fprofile-instr-generate"),
          cl::sub(Owner), cl::cat(toolCategory())) {}

static int fail(const Twine &Message) {
  WithColor::error(errs(), "layline") << Message << "\n";
  return 1;
}

int main(int Count, char **Values) {
  InitLLVM Init(Count, Values);
  char **End = Values + Count;
  char **Dashes = std::find(Values, End, StringRef("--"));
  std::vector<std::string> ClangFlags(Dashes == End ? End : Dashes + 1, End);

  std::string Examples = "\nEXAMPLES:\n";
  for (Verb *C : Verb::all()) {
    Examples += C->Examples;
    cl::HideUnrelatedOptions(toolCategory(), *C);
  }
  cl::extrahelp Help(Examples);
  cl::HideUnrelatedOptions(toolCategory());
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << "layline " LAYLINE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  InputFiles Inputs;
  cl::ParseCommandLineOptions(Dashes - Values, Values, (Purpose + "\n").str(),
                              /*Errs=*/nullptr, &Inputs);

  const auto *Chosen = find_if(Verb::all(), [](Verb *C) { return bool(*C); });
  if (Chosen == Verb::all().end())
    return fail("no subcommand given; see layline --help");
  if (Error E = (*Chosen)->run(ClangFlags, Inputs))
    return fail(toString(std::move(E)));
  return 0;
}
