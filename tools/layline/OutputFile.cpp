//===- OutputFile.cpp - Write what -o names -------------------------------===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OutputFile.h"
#include "Interrupt.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <unistd.h>

using namespace llvm;
using namespace layline;
namespace fs = sys::fs;

static StringRef directoryOf(StringRef Path) {
  StringRef Parent = sys::path::parent_path(Path);
  return Parent.empty() ? "." : Parent;
}

/// Returns the open descriptor that \p Path stands for, if any.
static std::optional<int> descriptorAt(StringRef Path) {
  int FD;
  if (fs::equivalent(directoryOf(Path), "/dev/fd") &&
      !sys::path::filename(Path).getAsInteger(10, FD))
    return FD;
  return std::nullopt;
}

/// Resolves the symbolic links of \p Path. Unlike real_path, this works if the
/// last link dangles. It stops at /dev/fd/N, since the shell has already chosen
/// whether to truncate that file or to append.
static std::error_code followLinks(SmallString<128> &Path) {
  constexpr unsigned MaxLinks = 40;
  for (unsigned I = 0; I < MaxLinks; ++I) {
    if (!fs::is_symlink_file(Path) || descriptorAt(Path))
      return {};
    std::error_code EC;
    std::filesystem::path Link(Path.c_str());
    Path = (Link.parent_path() / read_symlink(Link, EC)).native();
    if (EC)
      return EC;
  }
  return make_error_code(std::errc::too_many_symbolic_link_levels);
}

static Error failure(StringRef Name, std::error_code EC) {
  return EC ? createFileError(Name, EC) : Error::success();
}

Error OutputFile::open(StringRef NewName, Product NewKind) {
  Name = NewName;
  Kind = NewKind;
  auto Refuse = [&] {
    return createStringError("the output '" + Name + "' is not a plain file");
  };
  if (Name == "-") {
    Stream = STDOUT_FILENO;
    return Kind == Product::Program ? Refuse() : Error::success();
  }

  Target = Name;
  if (std::error_code EC = followLinks(Target))
    return failure(Name, EC);
  // Use Name and not Target, so that a link which the kernel refuses to follow
  // (fs.protected_symlinks) is an error.
  fs::file_status Status;
  std::error_code EC = fs::status(Name, Status);
  if (std::optional<int> FD = descriptorAt(Target)) {
    Stream = FD;
    return Kind == Product::Program ? Refuse() : failure(Name, EC);
  }

  switch (Status.type()) {
  case fs::file_type::file_not_found:
  case fs::file_type::regular_file:
    if (Name.empty())
      return failure(Name, EC);
    return failure(Name,
                   fs::access(directoryOf(Target), fs::AccessMode::Write));
  case fs::file_type::fifo_file:
    // A program cannot run from a FIFO. Devices are allowed, since `tune -o
    // /dev/null` is a way to get only the recipe.
    if (Kind == Product::Program)
      return Refuse();
    [[fallthrough]];
  case fs::file_type::character_file:
    return failure(Name, fs::openFileForWrite(Target, Stream.emplace(),
                                              fs::CD_OpenExisting));
  default:
    return EC ? failure(Name, EC) : Refuse();
  }
}

bool OutputFile::replacesFile() const { return !Stream && fs::exists(Target); }

bool OutputFile::isStandardOutput() const { return Stream == STDOUT_FILENO; }

static std::error_code writeAll(int FD, StringRef Contents, bool Close) {
  raw_fd_ostream OS(FD, Close, /*unbuffered=*/true);
  OS << Contents;
  if (Close)
    OS.close();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC;
}

/// Returns the mode for what replaces a file of mode \p Old.
static fs::perms keptMode(fs::perms Old, Product Kind) {
  // Set-user-ID and the like were granted to the old contents.
  fs::perms Mode = Old & fs::all_all;
  // If nobody could execute the old file, let its readers execute the program.
  if (Kind == Product::Program && !(Mode & fs::all_exe))
    Mode |= fs::perms((Mode & fs::all_read) >> 2);
  return Mode;
}

std::error_code OutputFile::replace(StringRef Contents) const {
  fs::file_status Old;
  bool Exists = !fs::status(Target, Old);
  fs::perms Mode = Exists ? keptMode(Old.permissions(), Kind)
                   : Kind == Product::Program ? fs::all_all
                                              : fs::all_read | fs::all_write;

  // Write beside the target, so that the rename is atomic. fs::TempFile would
  // treat a % in the directory's name as part of the pattern.
  SmallString<128> Temporary;
  fs::createUniquePath(".layline-%%%%%%%%%%%%", Temporary,
                       /*MakeAbsolute=*/false);
  Temporary = (directoryOf(Target) + "/" + Temporary).str();
  auto Deferred = deferInterrupts();
  int FD;
  if (std::error_code EC = fs::openFileForWrite(Temporary, FD, fs::CD_CreateNew,
                                                fs::OF_None, Mode))
    return EC;
  FileRemover Remover(Temporary);
  if (Exists) {
    // Only root can give a file away, but any member can keep its group. Some
    // file systems have neither owners nor modes.
    if (fs::changeFileOwnership(FD, Old.getUser(), Old.getGroup()))
      std::ignore = fs::changeFileOwnership(FD, geteuid(), Old.getGroup());
    std::ignore = fs::setPermissions(FD, Mode);
  }
  if (std::error_code EC = writeAll(FD, Contents, /*Close=*/true))
    return EC;
  return fs::rename(Temporary, Target);
}

Error OutputFile::write(StringRef Contents) {
  return failure(Name, Stream ? writeAll(*Stream, Contents, /*Close=*/false)
                              : replace(Contents));
}
