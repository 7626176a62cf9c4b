//===- Options.h - The command line, as plain values ------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_LIB_PLUGIN_OPTIONS_H
#define LAYLINE_LIB_PLUGIN_OPTIONS_H

#include "layline/CodeGen/Placement.h"
#include "layline/Estimate/Estimator.h"
#include <string>

namespace layline {

EstimatorKind estimatorOption();
PlacementOptions placementOptions();

/// The text of llc's -passes, which is empty in a host without that option.
std::string hostPassPipeline();

} // namespace layline

#endif // LAYLINE_LIB_PLUGIN_OPTIONS_H
