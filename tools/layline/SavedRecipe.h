//===- SavedRecipe.h - The files of tune --save -----------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_SAVEDRECIPE_H
#define LAYLINE_TOOLS_LAYLINE_SAVEDRECIPE_H

#include "Invocation.h"
#include "layline/Tuning/Recipe/Search.h"

namespace layline {

/// Returns the list of \p How, as a file holds it.
std::string listText(const Recipe &How);

/// A folder with layline.cfg and layline.list.
class SavedRecipe {
public:
  /// Fails now, and not after the long work, if the files cannot be written or
  /// would replace others than those of an earlier run.
  llvm::Error open(llvm::StringRef Directory, llvm::ArrayRef<Unit> Units);

  llvm::Error write(const Recipe &How) const;

  std::string configPath() const { return Directory + "/layline.cfg"; }
  std::string listPath() const { return Directory + "/layline.list"; }

private:
  std::string Directory;
  /// The config file that loads the plugin.
  std::string Base;
};

/// Prints the entries of the list at \p Path, or in that folder, that fit
/// nothing in the sources.
llvm::Error printStaleEntries(Invocation &Call, llvm::StringRef Path);

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_SAVEDRECIPE_H
