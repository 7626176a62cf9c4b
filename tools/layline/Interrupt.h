//===- Interrupt.h - Clean up when a signal arrives -------------*- C++ -*-===//
//
// Part of Layline, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LAYLINE_TOOLS_LAYLINE_INTERRUPT_H
#define LAYLINE_TOOLS_LAYLINE_INTERRUPT_H

#include "llvm/Support/Error.h"
#include <functional>
#include <list>
#include <mutex>

namespace layline {

/// Calls \p Work. A signal that asks the process to end meanwhile runs the
/// action of every live OnInterrupt, the latest first, and then ends it.
///
/// LLVM's handlers can only unlink files whose names they know. These actions
/// run on a thread of their own, so they can do anything.
llvm::Error runInterruptibly(llvm::function_ref<llvm::Error()> Work);

/// Holds back the actions while the result lives. Use it to create something
/// and register its removal atomically. Never hold it during a long wait.
[[nodiscard]] std::unique_lock<std::recursive_mutex> deferInterrupts();

/// Registers an action for as long as it lives. Once actions have begun, its
/// destructor never returns, so no thread reports the failures that they cause.
class OnInterrupt {
public:
  explicit OnInterrupt(std::function<void()> Action);
  OnInterrupt(const OnInterrupt &) = delete;
  ~OnInterrupt();

private:
  std::list<std::function<void()>>::iterator Position;
};

} // namespace layline

#endif // LAYLINE_TOOLS_LAYLINE_INTERRUPT_H
