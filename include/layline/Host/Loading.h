//===- Loading.h - Checks when the plugin is loaded -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_HOST_LOADING_H
#define LAYLINE_HOST_LOADING_H

namespace layline::host {

/// Ends the compilation with an error unless the host is the release of LLVM
/// that the plugin was built for. To be called before anything else of LLVM's,
/// so the plugin must have no static constructor that calls its host.
void requireOurRelease();

/// Returns true, with a warning, if another copy of the plugin is loaded. LLVM
/// would abort if both registered their options.
bool isSecondCopy();

} // namespace layline::host

#endif // LAYLINE_HOST_LOADING_H
