// Runs each loop on short and long inputs of several kinds, with its output on
// and off its own fields, and prints a hash of the memory that it leaves.

#include "loops.h"
#include "driver.h"
#include <cstddef>

U32 Hits;
U64 Sum;
double Mean;

namespace {
enum Data { Even, Low, Rare, Rising, NumKinds };
constexpr int Lengths[] = {0, 1, 3, 6, 7, 17, 49, 50, 98, Longest};
constexpr unsigned Trials = 4 * NumKinds * (sizeof Lengths / sizeof *Lengths);

U32 itemOf(Data Kind, U32 Index, U32 Random) {
  if (Kind == Rising)
    return 3 * Index + Random % 8;
  bool MayBeHigh = Kind == Even || (Kind == Rare && Random / 1000 % 32 == 0);
  return Random % (MayBeHigh ? 1000 : 500);
}

void runTrial(const Build &B, unsigned Number, unsigned Trial) {
  Hash Random(Trial);
  auto Kind = Data(Trial % NumKinds);
  int N = Lengths[Trial / NumKinds % (sizeof Lengths / sizeof *Lengths)];
  U32 In[Longest + 8];
  short Extra[Longest + 8];
  for (U32 I = 0; I < Longest + 8; ++I) {
    In[I] = itemOf(Kind, I, Random.next());
    Extra[I] = Random.next() % 100;
  }

  static struct {
    U8 Before[Room];
    Stream S;
  } Memory;
  memset(&Memory, 0, sizeof Memory);
  Stream &S = Memory.S;
  S = {nullptr, Random.next() % 4, 63,  U8(N), 250,
       3,       U8(Trial % 3),     400, 1,     {}};
  // The output is behind the fields, before them, or on them.
  U8 *Starts[] = {S.Bytes, Memory.Before,
                  reinterpret_cast<U8 *>(&S) + offsetof(Stream, Count) +
                      Random.next() % 16};
  S.Out = Starts[Random.next() % 3];
  Tally T = {1, 2, 3, 4};
  Hits = 5, Sum = 6, Mean = 7;

  Hash Seen;
  Seen.add(B.Functions[Number](&S, In, Kind == Low ? nullptr : &T,
                               Kind == Low ? nullptr : Extra, N));
  S.Out = nullptr;
  Seen.add(&Memory, sizeof Memory);
  Seen.add(&T, sizeof T);
  Seen.add(Hits + Sum + U32(Mean));
  printf("%s f%u, trial %u: %08x\n", B.Name, Number, Trial, Seen.value());
}
} // namespace

int main(int WordCount, char **Words) {
  return tryFunctions(WordCount, Words, [](const Build &B, unsigned Number) {
    for (unsigned Trial = 0; Trial < Trials; ++Trial)
      runTrial(B, Number, Trial);
  });
}
