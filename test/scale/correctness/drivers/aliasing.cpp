// Runs each loop with pointers that overlap in many ways, and prints a hash of
// all the memory that it leaves.

#include "aliasing.h"
#include "driver.h"
#include <cstdlib>

U16 Narrow;
U32 Count;
U64 Wide;
F64 Real;
Record Shared;
Tagged Variants[VariantCount];
alignas(CellSize) U8 Pool[PoolCells * CellSize];

namespace {
/// A trial's number is also the length of its loop.
constexpr unsigned Trials = 24;

U8 *HeapCells;
Tagged *HeapVariants;
Record *HeapRecord;
Hash Seen;

template <typename Type> void see(const Type &Object) {
  Seen.add(&Object, sizeof Object);
}

/// The bytes beyond the live member have no value.
void see(const Tagged &Variant) {
  constexpr size_t Sizes[] = {sizeof(U16), sizeof(U32), sizeof(U64),
                              sizeof(F32), sizeof(F64)};
  Seen.add(Variant.Tag);
  Seen.add(&Variant.Value, Sizes[Variant.Tag]);
}

void seeMemory() {
  see(Narrow);
  see(Count);
  see(Wide);
  see(Real);
  see(Shared);
  see(*HeapRecord);
  see(Pool);
  Seen.add(HeapCells, sizeof Pool);
  for (unsigned I = 0; I < VariantCount; ++I) {
    see(Variants[I]);
    see(HeapVariants[I]);
  }
}

void resetMemory() {
  Seen = Hash();
  Narrow = 1, Count = 2, Wide = 3, Real = 4;
  Shared = *HeapRecord = {5, {6, 7, 8, 9}, 10, 11, 12, 13, 14, 15};
  memset(Pool, 16, sizeof Pool);
  memset(HeapCells, 17, sizeof Pool);
  for (unsigned I = 0; I < VariantCount; ++I)
    Variants[I] = HeapVariants[I] = {{18}, 0};
}

void runTrial(const Build &B, unsigned Number, unsigned Trial) {
  resetMemory();
  Hash Random(Trial);
  U32 Own[2] = {19, 20}, Code[Trials];
  for (U32 &Word : Code)
    Word = Random.next() % 1024;

  U8 *Cells = B.IsCxx && Random.next() % 2 ? Pool : HeapCells;
  U8 *First = Cells + Random.next() % 2 * CellSize;
  U8 *Second = Cells + Random.next() % 2 * CellSize;
  Tagged *Pair = Random.next() % 2 ? Variants : HeapVariants;
  Tagged *S = Pair + Random.next() % 2;
  Tagged *T = Pair + Random.next() % 2;
  Record *R = Random.next() % 2 ? &Shared : HeapRecord;
  U64 *Words[] = {&Wide, &Shared.Wide, &R->Wide, &R->Row[1]};
  U64 *P = Words[Random.next() % (sizeof Words / sizeof *Words)];

  see(B.Functions[Number](First, Second, S, T, R, P, Own, Code, Trial));
  see(Own);
  seeMemory();
  printf("%s f%u, trial %u: %08x\n", B.Name, Number, Trial, Seen.value());
}
} // namespace

void observe() {
  seeMemory();
  ++Count;
  Wide ^= 1;
  Shared.Real += 1;
}

int main(int WordCount, char **Words) {
  HeapCells = static_cast<U8 *>(malloc(sizeof Pool));
  HeapVariants = new Tagged[VariantCount];
  HeapRecord = new Record;
  return tryFunctions(WordCount, Words, [](const Build &B, unsigned Number) {
    for (unsigned Trial = 0; Trial < Trials; ++Trial)
      runTrial(B, Number, Trial);
  });
}
