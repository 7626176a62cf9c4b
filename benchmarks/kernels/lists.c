// Linked lists.

#include "Kernel.h"

#include <stdlib.h>

struct Cell {
  struct Cell *Next;
  int Value;
};

#ifdef KERNEL_list_sum
KERNEL long sum(const struct Cell *List) {
  long Sum = 0;
  for (; List; List = List->Next)
    Sum += List->Value;
  return Sum;
}

PREPARE {
  struct Cell *Cells = malloc(N * sizeof *Cells);
  for (size_t I = 0; I < N; ++I)
    Cells[I] = (struct Cell){I ? &Cells[I - 1] : NULL, In->Ints[I]};
  return Cells;
}

RUN(12, 1500) {
  const struct Cell *Cells = In->State;
  return sum(&Cells[N - 1]);
}
#endif

#ifdef KERNEL_list_insert_in_order
KERNEL struct Cell *buildSorted(struct Cell *Cells, const int *V, size_t N) {
  struct Cell *Head = NULL;
  for (size_t I = 0; I < N; ++I) {
    struct Cell **Link = &Head;
    while (*Link && (*Link)->Value < V[I])
      Link = &(*Link)->Next;
    Cells[I].Value = V[I];
    Cells[I].Next = *Link;
    *Link = &Cells[I];
  }
  return Head;
}

RUN(12, 250) { return buildSorted(In->Out, In->Ints + At, N)->Value; }
#endif
