// The algorithms of the C++ standard library, and indirect calls.

#include "Kernel.h"

#ifdef KERNEL_std_sort
#include <algorithm>

KERNEL int median(int *Copy, const int *V, size_t N) {
  std::copy_n(V, N, Copy);
  std::sort(Copy, Copy + N);
  return Copy[N / 2];
}

RUN(12, 1000) { return median(static_cast<int *>(In->Out), In->Ints + At, N); }
#endif

#ifdef KERNEL_std_stable_sort
#include <algorithm>
#include <vector>

struct Entry {
  int Score;
  size_t Index;
};

KERNEL size_t winner(const int *Scores, size_t N) {
  std::vector<Entry> Entries(N);
  for (size_t I = 0; I < N; ++I)
    Entries[I] = {Scores[I], I};
  std::stable_sort(
      Entries.begin(), Entries.end(),
      [](const Entry &A, const Entry &B) { return A.Score > B.Score; });
  return Entries.front().Index;
}

RUN(12, 1000) { return winner(In->Ints + At, N); }
#endif

#ifdef KERNEL_std_lower_bound
#include <algorithm>

KERNEL size_t sumOfRanks(const uint32_t *Sorted, const uint32_t *Words,
                         size_t N) {
  size_t Sum = 0;
  for (size_t I = 0; I < N; ++I) {
    uint32_t Key = below(Words[I], Sorted[N - 1]);
    Sum += std::lower_bound(Sorted, Sorted + N, Key) - Sorted;
  }
  return Sum;
}

RUN(12, 2000) { return sumOfRanks(In->Sorted, In->Words + At, N); }
#endif

#ifdef KERNEL_std_erase_remove
#include <algorithm>
#include <numeric>
#include <vector>

KERNEL long sumOfOdd(std::vector<int> V) {
  V.erase(std::remove_if(V.begin(), V.end(), [](int X) { return X % 2 == 0; }),
          V.end());
  return std::accumulate(V.begin(), V.end(), 0L);
}

RUN(12, 4000) { return sumOfOdd({In->Ints + At, In->Ints + At + N}); }
#endif

#ifdef KERNEL_std_function
#include <functional>

KERNEL void forEach(const int *V, size_t N,
                    const std::function<void(int)> &Visit) {
  for (size_t I = 0; I < N; ++I)
    Visit(V[I]);
}

RUN(12, 4000) {
  long Sum = 0;
  forEach(In->Ints, N, [&Sum](int X) { Sum += X; });
  return Sum;
}
#endif

#ifdef KERNEL_virtual_calls
struct Shape {
  virtual ~Shape() = default;
  virtual double area(double Size) const = 0;
};
struct Square : Shape {
  double area(double Size) const override { return Size * Size; }
};
struct Circle : Shape {
  double area(double Size) const override { return 0.785 * Size * Size; }
};

KERNEL double totalArea(const Shape *const *Shapes, const uint8_t *Kinds,
                        const double *Sizes, size_t N) {
  double Total = 0;
  for (size_t I = 0; I < N; ++I)
    Total += Shapes[Kinds[I] % 4]->area(Sizes[I]);
  return Total;
}

RUN(12, 2000) {
  Square Usual;
  Circle Other;
  const Shape *Shapes[] = {&Usual, &Usual, &Usual, &Other};
  return bitsOf(totalArea(Shapes, In->Bytes + At, In->Doubles, N));
}
#endif
