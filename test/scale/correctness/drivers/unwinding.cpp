// Runs each function with a backtrace from every call, and then again with an
// exception from each call in turn. Prints a hash of what happened, and whether
// the stack and the caller's registers came through.

#include "unwinding.h"
#include "driver.h"
#include <unwind.h>
#include <utility>
#include <vector>

unsigned Globals[8], Keys[8];

namespace {
constexpr unsigned Inputs = 8 * 8, MaxSites = 1024, Never = ~0U;
/// The compiler may copy a call, and each copy has its own unwind rules.
constexpr unsigned TriesOfASite = 3;

/// One call of a generated function.
struct Trial {
  Trial(unsigned Input, unsigned ThrowAt) : ThrowAt(ThrowAt), Random(Input) {}

  unsigned ThrowAt;
  Hash Random, Events;
  /// The site of each step so far.
  std::vector<unsigned> Steps;
  bool LostFrames = false, LostRegisters = false;
} *Current;

/// The tries so far in the current function, by site.
unsigned char Backtraces[MaxSites], Throws[MaxSites];

/// Counts one more try of a site, unless it has had them all.
bool isDue(unsigned char &Tries) {
  return Tries < TriesOfASite ? ++Tries : false;
}

__attribute__((noinline)) void call(Function *F, unsigned Input) {
  try {
    Current->Events.add(F(Input % 8, Input / 8));
  } catch (Thrown) {
    Current->Events.add(1);
  } catch (Raised) {
    Current->Events.add(2);
  }
}

/// Whether a backtrace reaches call(). The frames on the way are not compared,
/// since inlining and tail calls change them.
bool backtraceFindsCaller() {
  struct Search {
    unsigned FramesLeft = 32;
    bool Found = false;
  } S;
  auto Visit = [](_Unwind_Context *Frame, void *Argument) {
    Search &S = *static_cast<Search *>(Argument);
    S.Found =
        _Unwind_GetRegionStart(Frame) == reinterpret_cast<uintptr_t>(call);
    return S.Found || !--S.FramesLeft ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(Visit, &S);
  return S.Found;
}

/// Holds more values across the call than any target has callee-saved
/// registers. They are volatile reads, so they cannot be recomputed.
template <size_t... I>
void callWithFullRegisters(Function *F, unsigned Input,
                           std::index_sequence<I...>) {
  static volatile uintptr_t Words[] = {0x1234567 * (I + 1)...};
  static volatile double Reals[] = {I + 0.5 ...};
  uintptr_t HeldWords[] = {Words[I]...};
  double HeldReals[] = {Reals[I]...};
  call(F, Input);
  Current->LostRegisters =
      ((HeldWords[I] != Words[I] || HeldReals[I] != Reals[I]) || ...);
}

/// Returns the site of each step.
std::vector<unsigned> runTrial(const Build &B, unsigned Number, unsigned Input,
                               unsigned ThrowAt) {
  Trial T(Input, ThrowAt);
  Current = &T;
  for (unsigned &Global : Globals)
    Global = T.Random.next() % 8;
  for (unsigned &Key : Keys)
    Key = T.Random.next() % 8;
  callWithFullRegisters(B.Functions[Number], Input,
                        std::make_index_sequence<14>());
  T.Events.add(Globals, sizeof Globals);
  T.Events.add(Keys, sizeof Keys);

  printf("%s f%u, input %u", B.Name, Number, Input);
  if (ThrowAt != Never)
    printf(", a throw from step %u", ThrowAt);
  printf(": %08x%s%s\n", T.Events.value(),
         T.LostFrames ? " and a broken backtrace" : "",
         T.LostRegisters ? " and changed registers" : "");
  return std::move(T.Steps);
}

void tryFunction(const Build &B, unsigned Number) {
  memset(Backtraces, 0, sizeof Backtraces);
  memset(Throws, 0, sizeof Throws);
  for (unsigned Input = 0; Input < Inputs; ++Input) {
    std::vector<unsigned> Steps = runTrial(B, Number, Input, Never);
    for (unsigned Step = 0; Step < Steps.size(); ++Step)
      if (isDue(Throws[Steps[Step]]))
        runTrial(B, Number, Input, Step);
  }
}
} // namespace

void note(unsigned Site, unsigned Value) noexcept {
  Current->Events.add(Site);
  Current->Events.add(Value);
  if (isDue(Backtraces[Site]) && !backtraceFindsCaller())
    Current->LostFrames = true;
}

unsigned step(unsigned Site, unsigned Value) {
  note(Site, Value);
  bool IsChosen = Current->Steps.size() == Current->ThrowAt;
  Current->Steps.push_back(Site);
  if (IsChosen)
    throw Thrown();
  return Current->Random.next() % 8;
}

void fill(char *Bytes, unsigned Size) noexcept {
  Bytes[0] = Bytes[Size - 1] = 1;
}

int main(int Count, char **Words) {
  return tryFunctions(Count, Words, tryFunction);
}
