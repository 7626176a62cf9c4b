//===- Manual.cpp - The manual page and completion ------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace layline;

namespace {
enum class Document { Page, Completion };

struct ManualVerb : Verb {
  ManualVerb()
      : Verb("manual", "Print the manual page, or the completion for bash", R"(
  layline manual --as=bash
)") {}
  Error run(ArrayRef<std::string>, InputFiles &) override;

  cl::opt<Document> Kind{
      "as",
      cl::value_desc("man|bash"),
      cl::desc("What to print (default: man)"),
      cl::values(clEnumValN(Document::Page, "man", "The page, for man"),
                 clEnumValN(Document::Completion, "bash", "A script for bash")),
      cl::sub(*this),
      cl::cat(toolCategory())};
};
} // namespace

static ManualVerb Self;

static SmallVector<cl::Option *> optionsOf(Verb &V) {
  SmallVector<cl::Option *> Options;
  for (const auto &Entry : cl::getRegisteredOptions(V))
    if (is_contained(Entry.second->Categories, &toolCategory()))
      Options.push_back(Entry.second);
  sort(Options, [](auto *A, auto *B) { return A->ArgStr < B->ArgStr; });
  return Options;
}

static std::string spelling(const cl::Option &O) {
  return (Twine(O.ArgStr.size() == 1 ? "-" : "--") + O.ArgStr).str();
}

/// An option that takes one of a few words names them as "a|b".
static bool takesWord(const cl::Option &O) { return O.ValueStr.contains('|'); }

/// Troff would turn these into typographic characters.
static std::string forTroff(const Twine &Text) {
  std::string Result = "\\&";
  for (char C : Text.str())
    Result += C == '-'    ? "\\-"
              : C == '\'' ? "\\(aq"
              : C == '\\' ? "\\e"
                          : std::string(1, C);
  return Result;
}

static void writePage(raw_ostream &OS) {
  OS << ".TH LAYLINE 1 \"\" \"Layline " LAYLINE_VERSION
        "\"\n.SH NAME\nlayline \\- "
     << Purpose << "\n.SH DESCRIPTION\n"
     << "Layline is a plugin for LLVM that makes programs faster without a "
        "profile.\nTo use it, build with\n.B layline\\-cc\nand\n.B "
        "layline\\-c++\nin the place of clang.\n.SH COMMANDS\n";
  for (Verb *V : Verb::all()) {
    OS << ".SS " << forTroff("layline " + V->getName() + " [OPTIONS]");
    for (const cl::Option *O : V->PositionalOpts)
      OS << forTroff(" " + O->HelpStr);
    OS << "\n" << forTroff(V->getDescription()) << ".\n";
    for (const cl::Option *O : optionsOf(*V))
      OS << ".TP\n\\fB" << forTroff(spelling(*O)) << "\\fR \\fI"
         << forTroff(O->ValueStr) << "\\fR\n"
         << forTroff(O->HelpStr) << "\n";
    OS << ".PP\n.EX\n";
    for (StringRef Line : split(V->Examples.trim(), '\n'))
      OS << forTroff(Line.trim()) << "\n";
    OS << ".EE\n";
  }
  OS << ".SH EXIT STATUS\n0 on success, and otherwise 1.\n"
        ".SH SEE ALSO\n.BR clang (1)\n";
}

static void writeCompletion(raw_ostream &OS) {
  auto Names = map_range(Verb::all(), [](Verb *V) { return V->getName(); });
  OS << "_layline() {\n"
        "  local word=${COMP_WORDS[COMP_CWORD]} "
        "before=${COMP_WORDS[COMP_CWORD-1]} "
        "choices=\n"
        "  # Bash makes a word of the = in --format=json.\n"
        "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
        "  [[ $word == = ]] && word=\n"
        "  case $COMP_CWORD/${COMP_WORDS[1]}/$before/$word in\n"
     << "  1/*) choices='" << join(Names, " ") << " --help --version' ;;\n";
  for (Verb *V : Verb::all()) {
    std::string All;
    for (const cl::Option *O : optionsOf(*V)) {
      All += spelling(*O) + " ";
      if (takesWord(*O))
        OS << formatv("  */{0}/{1}/*) choices='{2}' ;;\n", V->getName(),
                      spelling(*O), join(split(O->ValueStr, '|'), " "));
    }
    OS << formatv("  */{0}/*/-*) choices='{1}--help' ;;\n", V->getName(), All);
  }
  OS << "  esac\n"
        "  mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
        "}\n"
        "complete -o default -F _layline layline\n";
}

Error ManualVerb::run(ArrayRef<std::string>, InputFiles &) {
  (Kind == Document::Page ? writePage : writeCompletion)(outs());
  return Error::success();
}
