// What the drivers share. Include it after the programs' own header.

#ifndef LAYLINE_DRIVER_H
#define LAYLINE_DRIVER_H

#include <cstdint>
#include <cstdio>
#include <cstring>

extern "C" const Build *__start_builds[], *__stop_builds[];

/// A hash of the values so far, which also serves as a source of random bits.
class Hash {
public:
  explicit Hash(uint32_t Seed = 0) { add(Seed); }

  void add(uint32_t Value) {
    State = (State ^ Value) * 0x9e3779b1 + 1;
    State ^= State >> 15;
  }
  void add(const void *Bytes, size_t Size) {
    for (size_t I = 0; I < Size; ++I)
      add(static_cast<const unsigned char *>(Bytes)[I]);
  }
  uint32_t value() const { return State; }
  uint32_t next() {
    add(0);
    return State;
  }

private:
  uint32_t State = 1;
};

/// Calls Try(Build, Number) for each function of each build, or of the one
/// build that the command line names.
template <typename Callback>
int tryFunctions(int Count, char **Words, Callback Try) {
  // Line buffering keeps the output from before a crash.
  setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const Build **Entry = __start_builds; Entry != __stop_builds; ++Entry) {
    const Build &B = **Entry;
    if (Count > 1 && strcmp(Words[1], B.Name) != 0)
      continue;
    for (unsigned Number = 0; B.Functions[Number]; ++Number)
      Try(B, Number);
    printf("%s end: reached\n", B.Name);
  }
  return 0;
}

#endif
