//===- Check.cpp - layline check ------------------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "layline/CodeGen/Marker.h"
#include "layline/Host/LinkCheck.h"
#include "layline/Report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;
using namespace llvm::object;
using namespace layline;

namespace {
/// What has been found in a file, or in the members of an archive.
struct Findings {
  Error add(MemoryBufferRef File);
  Error addArchive(MemoryBufferRef File);
  Error addBitcode(MemoryBufferRef File);
  Error addObject(const ELFObjectFileBase &Object);
  void addRecords(DataExtractor Records, unsigned OffsetBytes);

  bool hasAny() const { return !Builds.empty() || Functions || OurModules; }
  void print(raw_ostream &OS) const;

  /// Each version with its options.
  std::set<std::string> Builds;
  uint64_t Functions = 0, OurBytes = 0, CodeBytes = 0;
  unsigned Modules = 0, OurModules = 0;
  /// Whether a link of Layline's bitcode lacked the plugin.
  bool HasLinkCheck = false;
};

struct CheckVerb : Verb {
  CheckVerb()
      : Verb("check", "Say how much of a file Layline built; fail if none", R"(
  layline check program libparser.so libparser.a parser.o
)") {}
  Error run(ArrayRef<std::string> ClangFlags, InputFiles &) override;

  cl::list<std::string> Files{cl::Positional, cl::desc("FILE..."),
                              cl::sub(*this), cl::cat(toolCategory())};
};
} // namespace

static CheckVerb Self;

void Findings::addRecords(DataExtractor Records, unsigned OffsetBytes) {
  // The padding behind a function is code too.
  constexpr Align Usual = Align::Constant<16>();
  for (uint64_t At = OffsetBytes; Records.isValidOffsetForDataOfSize(At, 4);
       At += OffsetBytes) {
    OurBytes += alignTo(Records.getU32(&At), Usual);
    ++Functions;
  }
}

Error Findings::addObject(const ELFObjectFileBase &Object) {
  uint64_t Ours = std::exchange(OurBytes, 0), Code = 0;
  for (SectionRef Section : Object.sections()) {
    StringRef Name = expectedToOptional(Section.getName()).value_or("");
    // The linker makes the stubs of calls to shared libraries.
    if (Section.isText() && !Name.contains("plt"))
      Code += Section.getSize();
    bool HasStrings = Name == MarkerSection || Name == ".comment";
    if (!HasStrings && Name != NearRecords && Name != FarRecords)
      continue;
    Expected<StringRef> Bytes = Section.getContents();
    if (!Bytes)
      return Bytes.takeError();
    if (!HasStrings) {
      addRecords({*Bytes, Object.isLittleEndian(), /*AddressSize=*/0},
                 Name == FarRecords ? 8 : 4);
      continue;
    }
    for (StringRef Text : split(*Bytes, '\0'))
      if (Text.starts_with(MarkerPrefix))
        Builds.insert(Text.str());
  }
  OurBytes = Ours + std::min(OurBytes, Code);
  CodeBytes += Code;
  HasLinkCheck |= any_of(Object.symbols(), [](SymbolRef Symbol) {
    return expectedToOptional(Symbol.getName()) == host::LinkCheckName;
  });
  return Error::success();
}

Error Findings::addBitcode(MemoryBufferRef File) {
  auto List = getBitcodeModuleList(File);
  if (!List)
    return List.takeError();
  bool IsOurs = false;
  for (BitcodeModule &Each : *List) {
    LLVMContext Context;
    auto M = Each.getLazyModule(Context, /*ShouldLazyLoadMetadata=*/true,
                                /*IsImporting=*/false);
    if (!M)
      return M.takeError();
    IsOurs |= (*M)->getFunction(host::LinkCheckName) != nullptr;
  }
  ++Modules;
  OurModules += IsOurs;
  return Error::success();
}

static bool isObject(file_magic Kind) {
  return is_contained<file_magic>(
      {file_magic::elf_relocatable, file_magic::elf_executable,
       file_magic::elf_shared_object, file_magic::bitcode},
      Kind);
}

Error Findings::addArchive(MemoryBufferRef File) {
  auto Members = Archive::create(File);
  if (!Members)
    return Members.takeError();
  Error Malformed = Error::success();
  for (const Archive::Child &Member : (*Members)->children(Malformed)) {
    Expected<MemoryBufferRef> Own = Member.getMemoryBufferRef();
    // An archive may hold any file, as Rust's do.
    if (Own && !isObject(identify_magic(Own->getBuffer())))
      continue;
    if (Error E = Own ? add(*Own) : Own.takeError())
      return joinErrors(std::move(E), std::move(Malformed));
  }
  return Malformed;
}

Error Findings::add(MemoryBufferRef File) {
  file_magic Kind = identify_magic(File.getBuffer());
  if (Kind == file_magic::archive)
    return addArchive(File);
  if (Kind == file_magic::bitcode)
    return addBitcode(File);
  if (!isObject(Kind))
    return createStringError(
        File.getBuffer().starts_with("#!")
            ? "it is a script; libtool keeps the real program in .libs"
            : "it is no ELF program, library, archive or object");
  auto Object = ObjectFile::createELFObjectFile(File);
  return Object ? addObject(cast<ELFObjectFileBase>(**Object))
                : Object.takeError();
}

void Findings::print(raw_ostream &OS) const {
  if (!hasAny()) {
    OS << (HasLinkCheck ? "Layline built none of it: the link lacked its plugin"
                        : "Layline built none of it")
       << "\n";
    return;
  }
  ListSeparator And("; ");
  if (Functions)
    OS << And
       << formatv("Layline built {0}% of its code, in {1:N} function(s)",
                  divideCeil(100 * OurBytes, std::max<uint64_t>(CodeBytes, 1)),
                  Functions);
  else if (!Builds.empty())
    OS << And << "Layline built some of it; the file has no record of how much";
  if (Modules)
    OS << And
       << formatv("{0} of {1} bitcode file(s) are Layline's, and need its "
                  "plugin in the link",
                  OurModules, Modules);
  OS << "\n";
  for (const std::string &Build : Builds)
    OS << "  " << printable(Build) << "\n";
}

Error CheckVerb::run(ArrayRef<std::string> ClangFlags, InputFiles &) {
  if (Files.empty() && ClangFlags.empty())
    return createStringError("no input: name the files to check");
  Error Problems = Error::success();
  unsigned Lacking = 0;
  // Here, what follows `--` are files too.
  for (const std::string &Path : concat<const std::string>(Files, ClangFlags)) {
    Findings Found;
    auto File = errorOrToExpected(MemoryBuffer::getFile(
        Path, /*IsText=*/false, /*RequiresNullTerminator=*/false));
    if (Error E = File ? Found.add(**File) : File.takeError()) {
      Problems =
          joinErrors(std::move(Problems), createFileError(Path, std::move(E)));
      continue;
    }
    outs() << printable(Path) << ": ";
    Found.print(outs());
    Lacking += !Found.hasAny();
  }
  outs().flush();
  if (!Lacking)
    return Problems;
  return joinErrors(
      std::move(Problems),
      createStringError(
          Twine(Lacking) +
          " file(s) have no code of Layline's. It acts at -O1, -O2 "
          "and -O3, and with -flto the link needs it too"));
}
