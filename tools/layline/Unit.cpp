//===- Unit.cpp - A file and its flags ------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Unit.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace layline;
using namespace clang::options;

/// Returns true for a flag that writes a file, stops before code generation,
/// hides where the source is, or loads the plugin a second time.
static bool isUnwanted(const opt::Arg &A) {
  static constexpr unsigned Always[] = {OPT_UNKNOWN,
                                        OPT_INPUT,
                                        OPT__DASH_DASH,
                                        OPT_o,
                                        OPT_x,
                                        OPT_Action_Group,
                                        OPT_M_Group,
                                        OPT_emit_llvm,
                                        OPT_dumpdir,
                                        OPT__serialize_diags,
                                        OPT_dependency_file,
                                        OPT_save_temps_EQ,
                                        OPT_save_stats_EQ,
                                        OPT_fdebug_prefix_map_EQ,
                                        OPT_ffile_prefix_map_EQ};
  static const Regex Writes(
      "^-f(time-trace|proc-stat-report|module-output|"
      "stack-usage|test-coverage|(save-)?optimization-record)");
  static const Regex Ours("(^|/)(layline(-lto)?\\.cfg|" LAYLINE_PLUGIN_NAME
                          ")$");
  const opt::Option &Kind = A.getOption();
  return any_of(Always, [&](unsigned Id) { return Kind.matches(Id); }) ||
         Kind.hasFlag(Unsupported) || Writes.match(A.getSpelling()) ||
         (Kind.matches(OPT_Wp_COMMA) && A.getNumValues() &&
          StringRef(A.getValue()).starts_with("-M")) ||
         (is_contained({OPT_config, OPT_fplugin_EQ, OPT_fpass_plugin_EQ},
                       Kind.getID()) &&
          Ours.match(A.getValue()));
}

Error layline::addArguments(Unit &U, ArrayRef<std::string> Given,
                            InputFiles &Inputs) {
  auto Expanded = map_to_vector(
      Given, [](const std::string &Argument) { return Argument.c_str(); });
  BumpPtrAllocator Memory;
  if (Error E =
          cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine, &Inputs)
              .setCurrentDir(U.Directory)
              .expandResponseFiles(Expanded))
    return E;
  unsigned Incomplete = 0, Missing = 0;
  opt::InputArgList Parsed = clang::getDriverOptTable().ParseArgs(
      Expanded, Incomplete, Missing, opt::Visibility(ClangOption));
  if (Missing)
    return createStringError(Twine("the flag '") + Expanded[Incomplete] +
                             "' lacks its value");

  // A -x holds for the files after it, and for ours if that is not named.
  bool IsNamed = false;
  for (const opt::Arg *A : Parsed) {
    if (A->getOption().matches(OPT_x) && !IsNamed)
      U.Language = A->getValue();
    else if (A->getOption().matches(OPT_o))
      U.Output = A->getValue();
    if (is_contained({OPT_INPUT, OPT__DASH_DASH}, A->getOption().getID()))
      for (StringRef Name : A->getValues())
        if (!IsNamed &&
            sys::fs::equivalent(resolve(U.Directory, Name), U.File)) {
          U.Input = Name;
          IsNamed = true;
        }
    opt::ArgStringList Words;
    if (!isUnwanted(*A))
      (A->getAlias() ? A->getAlias() : A)->render(Parsed, Words);
    append_range(U.Arguments, Words);
  }
  return Error::success();
}

Unit layline::withBitcode(Unit U, StringRef Path) {
  U.Input = Path;
  U.Language = "ir";
  return U;
}

std::string layline::resolve(StringRef Directory, StringRef File) {
  SmallString<128> Path(File);
  if (!Directory.empty())
    sys::path::make_absolute(Directory, Path);
  sys::path::remove_dots(Path);
  return std::string(Path);
}

std::string layline::realPath(StringRef Path) {
  SmallString<128> Real;
  return sys::fs::real_path(Path, Real) ? Path.str() : std::string(Real);
}

StringRef layline::lastFlag(const Unit &U, StringRef Prefix) {
  for (StringRef Flag : reverse(U.Arguments)) {
    Flag.consume_front("-Xclang=");
    if (Flag.starts_with(Prefix))
      return Flag;
  }
  return "";
}

bool layline::isCxx(const Unit &U) {
  using namespace clang::driver::types;
  return isCXX(
             lookupTypeForExtension(sys::path::extension(U.File).substr(1))) ||
         U.Language.contains("c++") ||
         lastFlag(U, "--driver-mode=") == "--driver-mode=g++";
}
