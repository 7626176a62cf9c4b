// Walks over graphs. Random words stand for edges, so each call has a new
// graph.

#include "Kernel.h"

#include <string.h>

enum { Degree = 3 };

#ifdef KERNEL_breadth_first
KERNEL int farthest(int *Distance, int *Queue, const uint32_t *Edges, int N) {
  int Head = 0, Tail = 0;
  for (int I = 0; I < N; ++I)
    Distance[I] = -1;
  Distance[0] = 0;
  Queue[Tail++] = 0;
  while (Head < Tail) {
    int From = Queue[Head++];
    for (int E = 0; E < Degree; ++E) {
      int To = below(Edges[From * Degree + E], N);
      if (Distance[To] < 0) {
        Distance[To] = Distance[From] + 1;
        Queue[Tail++] = To;
      }
    }
  }
  return Distance[Queue[Tail - 1]];
}

RUN(12, 2000) {
  int *Out = In->Out;
  return farthest(Out, Out + N, In->Words + At, N);
}
#endif

#ifdef KERNEL_depth_first
static int visit(char *Seen, const uint32_t *Edges, int N, int From) {
  int Count = 1;
  Seen[From] = 1;
  for (int E = 0; E < Degree; ++E) {
    int To = below(Edges[From * Degree + E], N);
    if (!Seen[To])
      Count += visit(Seen, Edges, N, To);
  }
  return Count;
}

KERNEL int countReachable(char *Seen, const uint32_t *Edges, int N) {
  memset(Seen, 0, N);
  return visit(Seen, Edges, N, 0);
}

RUN(12, 2000) { return countReachable(In->Out, In->Words + At, N); }
#endif

#ifdef KERNEL_union_find
static int root(int *Parent, int X) {
  while (Parent[X] != X) {
    Parent[X] = Parent[Parent[X]];
    X = Parent[X];
  }
  return X;
}

KERNEL int countComponents(int *Parent, const uint32_t *Ends, int N) {
  int Components = N;
  for (int I = 0; I < N; ++I)
    Parent[I] = I;
  for (int I = 0; I < N; ++I) {
    int A = root(Parent, below(Ends[I], N));
    int B = root(Parent, below(Ends[N + I], N));
    if (A != B) {
      Parent[A] = B;
      --Components;
    }
  }
  return Components;
}

RUN(12, 2000) { return countComponents(In->Out, In->Words + At, N); }
#endif

#ifdef KERNEL_all_shortest_paths
KERNEL int shortestPaths(int *D, const uint8_t *Weights, int N) {
  for (int I = 0; I < N * N; ++I)
    D[I] = Weights[I] + 1;
  for (int K = 0; K < N; ++K)
    for (int I = 0; I < N; ++I)
      for (int J = 0; J < N; ++J)
        if (D[I * N + K] + D[K * N + J] < D[I * N + J])
          D[I * N + J] = D[I * N + K] + D[K * N + J];
  return D[N - 1];
}

RUN(6, 36) { return shortestPaths(In->Out, In->Bytes + At, N); }
#endif
