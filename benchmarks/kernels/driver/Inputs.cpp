// The seeded data that kernels read.

#include "Inputs.h"

#include <algorithm>
#include <new>
#include <random>
#include <string>

namespace {

// NOLINTNEXTLINE(bugprone-random-generator-seed): every run has the same data.
std::mt19937 Random(1);

/// Starts on a cache line, so that vector loads cost the same in every run.
template <typename T> T *allocate(size_t Count) {
  return new (std::align_val_t(64)) T[Count];
}

template <typename T, typename Generator> const T *arrayOf(Generator Next) {
  T *Array = allocate<T>(InputLength);
  std::generate_n(Array, InputLength, Next);
  return Array;
}

const char *textOf(std::string (*NextPiece)()) {
  std::string Text;
  while (Text.size() < InputLength)
    Text += NextPiece();
  char *Array = allocate<char>(InputLength + 1);
  Array[Text.copy(Array, InputLength)] = '\0';
  return Array;
}

bool oneIn(unsigned Count) { return Random() % Count == 0; }

double fraction() { return Random() / 0x1p32; }

std::string word() {
  std::string Word(1 + Random() % 9, ' ');
  for (char &Letter : Word)
    Letter = 'a' + Random() % 26;
  if (oneIn(8))
    Word[0] += 'A' - 'a';
  if (oneIn(40))
    Word = '"' + Word + '"';
  if (oneIn(8))
    Word += oneIn(2) ? ',' : '.';
  return Word + (oneIn(10) ? '\n' : ' ');
}

std::string number() {
  unsigned Bits = 1 + Random() % 24;
  std::string Number = std::to_string(Random() >> (32 - Bits));
  if (oneIn(8))
    Number.insert(0, "-");
  return Number + (oneIn(6) ? '\n' : ',');
}

} // namespace

Input makeInput() {
  Input In{};
  In.Words = arrayOf<uint32_t>([] { return Random(); });
  In.Bytes = arrayOf<uint8_t>([] { return Random(); });
  In.Ints = arrayOf<int32_t>([] { return int32_t(Random() % 2000) - 1000; });
  In.Sorted =
      arrayOf<uint32_t>([Last = 0U]() mutable { return Last += Random() % 4; });
  In.Floats = arrayOf<float>(fraction);
  In.Doubles = arrayOf<double>(fraction);
  In.Text = textOf(word);
  In.Numbers = textOf(number);
  // Half a page from where the arrays start: a load waits for an earlier store
  // whose address has the same low 12 bits.
  In.Out = allocate<char>(OutBytes + 2048) + 2048;
  return In;
}
