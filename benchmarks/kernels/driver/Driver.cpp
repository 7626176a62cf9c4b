// Times copies of one kernel in turns, each from a library of its own.
//
//   driver REPEATS LIBRARY...
//
// For the short and then the long input, it prints a line for each library: the
// least nanoseconds for a call, and a checksum of all that the calls computed.

#include "Inputs.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <malloc.h>
#include <numeric>
#include <random>
#include <vector>

namespace {

/// Short enough that some samples escape all interruptions, and long enough
/// that caches and predictors warm up in a small part of it.
constexpr double SampleNanoseconds = 1e6;

/// The calls cycle through this many lengths, from the full one to just over
/// half of it, so that no one remainder of an unrolled loop decides the result.
constexpr size_t Cycle = 8;

struct Copy {
  uint64_t (*Run)(const Input *, size_t At, size_t N);
  void *(*Prepare)(const Input *, size_t N);
  const size_t *Lengths;
};

struct Sample {
  double Nanoseconds = INFINITY;
  uint64_t Checksum = 0;
};

template <typename T> void find(void *Library, const char *Name, T *&Pointer) {
  Pointer = reinterpret_cast<T *>(dlsym(Library, Name));
}

Copy load(const char *Path) {
  Copy Result{};
  if (void *Library = dlopen(Path, RTLD_NOW | RTLD_LOCAL)) {
    find(Library, "kernelPrepare", Result.Prepare);
    find(Library, "KernelLengths", Result.Lengths);
    find(Library, "kernelRun", Result.Run);
  }
  if (!Result.Run) {
    std::fprintf(stderr, "%s\n", dlerror());
    std::exit(1);
  }
  return Result;
}

uint64_t mix(uint64_t Checksum, uint64_t Value) { return Checksum * 5 + Value; }

Sample take(const Copy &Kernel, const Input &In, size_t Length, size_t Calls) {
  std::array<size_t, Cycle> Lengths;
  for (size_t I = 0; I < Cycle; ++I)
    Lengths[I] = Length - I * Length / (2 * Cycle);
  std::memset(In.Out, 0, OutBytes);

  uint64_t Checksum = 0;
  auto Start = std::chrono::steady_clock::now();
  for (size_t Call = 0, At = 0; Call < Calls; ++Call) {
    size_t N = Lengths[Call % Cycle];
    Checksum = mix(Checksum, Kernel.Run(&In, At, N));
    At = (At + N) % Positions;
  }
  std::chrono::duration<double, std::nano> Time =
      std::chrono::steady_clock::now() - Start;

  constexpr size_t OutWords = OutBytes / sizeof(uint64_t);
  const auto *Out = static_cast<const uint64_t *>(In.Out);
  return {Time.count(), std::accumulate(Out, Out + OutWords, Checksum, mix)};
}

/// How many calls fill a sample, in whole cycles.
size_t calibrate(const Copy &Kernel, const Input &In, size_t Length) {
  for (size_t Cycles = 1;; Cycles *= 2) {
    double Best = INFINITY;
    for (int Try = 0; Try < 3; ++Try)
      Best =
          std::min(Best, take(Kernel, In, Length, Cycles * Cycle).Nanoseconds);
    if (Best > SampleNanoseconds / 4)
      return Cycle *
             std::max(1L, std::lround(Cycles * SampleNanoseconds / Best));
  }
}

void compare(const std::vector<Copy> &Copies, Input In, size_t Length,
             long Repeats) {
  const Copy &First = Copies.front();
  if (First.Prepare)
    In.State = First.Prepare(&In, Length);
  size_t Calls = calibrate(First, In, Length);

  std::vector<Sample> Results(Copies.size());
  std::vector<size_t> Turns(Copies.size());
  std::iota(Turns.begin(), Turns.end(), 0);
  // Random orders, so that no copy always runs behind the same other one.
  std::mt19937 Random(std::random_device{}());
  for (long Repeat = 0; Repeat < Repeats; ++Repeat) {
    std::shuffle(Turns.begin(), Turns.end(), Random);
    for (size_t I : Turns) {
      Sample Taken = take(Copies[I], In, Length, Calls);
      Results[I] = {std::min(Results[I].Nanoseconds, Taken.Nanoseconds),
                    mix(Results[I].Checksum, Taken.Checksum)};
    }
  }
  for (const Sample &Result : Results)
    std::printf("%.4f %" PRIx64 "\n", Result.Nanoseconds / Calls,
                Result.Checksum);
}

} // namespace

int main(int Count, char **Words) {
  long Repeats = Count > 2 ? std::strtol(Words[1], nullptr, 10) : 0;
  if (Repeats < 1) {
    std::fprintf(stderr, "usage: %s REPEATS LIBRARY...\n", Words[0]);
    return 2;
  }
  std::vector<Copy> Copies(Count - 2);
  std::transform(Words + 2, Words + Count, Copies.begin(), load);
  Input In = makeInput();

  // Otherwise a kernel that frees its memory is timed on page faults.
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_MMAP_MAX, 0);
  for (int Size : {0, 1})
    compare(Copies, In, Copies.front().Lengths[Size], Repeats);
}
