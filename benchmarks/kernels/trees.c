// Binary search trees.

#include "Kernel.h"

#include <stdlib.h>

struct Node {
  struct Node *Left, *Right;
  int Key;
};

/// Returns whether the key was new, and so took \p Spare.
static inline int insert(struct Node **Link, struct Node *Spare, int Key) {
  while (*Link) {
    if (Key == (*Link)->Key)
      return 0;
    Link = Key < (*Link)->Key ? &(*Link)->Left : &(*Link)->Right;
  }
  *Spare = (struct Node){NULL, NULL, Key};
  *Link = Spare;
  return 1;
}

/// Returns the number of nodes. The first is the root.
static inline size_t growTree(struct Node *Nodes, const int *Keys, size_t N) {
  struct Node *Root = NULL;
  size_t Used = 0;
  for (size_t I = 0; I < N; ++I)
    Used += insert(&Root, &Nodes[Used], Keys[I]);
  return Used;
}

#ifdef KERNEL_tree_insert
KERNEL size_t countDistinct(struct Node *Nodes, const int *Keys, size_t N) {
  return growTree(Nodes, Keys, N);
}

RUN(12, 1000) { return countDistinct(In->Out, In->Ints + At, N); }
#endif

#ifdef KERNEL_tree_lookup
static const struct Node *find(const struct Node *Tree, int Key) {
  if (!Tree || Tree->Key == Key)
    return Tree;
  return find(Key < Tree->Key ? Tree->Left : Tree->Right, Key);
}

KERNEL size_t countPresent(const struct Node *Tree, const int *Keys, size_t N) {
  size_t Count = 0;
  for (size_t I = 0; I < N; ++I)
    if (find(Tree, Keys[I]))
      ++Count;
  return Count;
}

PREPARE {
  struct Node *Nodes = malloc(N * sizeof *Nodes);
  growTree(Nodes, In->Ints, N);
  return Nodes;
}

RUN(12, 1000) { return countPresent(In->State, In->Ints + At, N); }
#endif

#ifdef KERNEL_tree_height
KERNEL int height(const struct Node *Tree) {
  if (!Tree)
    return 0;
  int Left = height(Tree->Left), Right = height(Tree->Right);
  return 1 + (Left > Right ? Left : Right);
}

struct Forest {
  size_t Count, Stride;
  struct Node Nodes[1 << 16];
};

// The shape of one tree would be learnt.
PREPARE {
  struct Forest *Trees = malloc(sizeof *Trees);
  Trees->Stride = N;
  Trees->Count = sizeof Trees->Nodes / sizeof(struct Node) / N;
  for (size_t I = 0; I < Trees->Count; ++I)
    growTree(&Trees->Nodes[I * N], In->Ints + I * N, N);
  return Trees;
}

RUN(12, 1000) {
  const struct Forest *Trees = In->State;
  return height(
      &Trees->Nodes[below(In->Words[At], Trees->Count) * Trees->Stride]);
}
#endif
