// Packs and unpacks standard input in blocks, both quickly and tightly.
#include "lz4hc.h"
#include <stdio.h>

enum { BlockSize = 1 << 17 };
static char Block[BlockSize], Packed[LZ4_COMPRESSBOUND(BlockSize)];

int main(void) {
  for (int Size; (Size = fread(Block, 1, BlockSize, stdin));)
    for (int Tight = 0; Tight < 2; ++Tight) {
      int Length =
          Tight ? LZ4_compress_HC(Block, Packed, Size, sizeof Packed, 9)
                : LZ4_compress_default(Block, Packed, Size, sizeof Packed);
      if (LZ4_decompress_safe(Packed, Block, Length, BlockSize) != Size)
        return 1;
      printf("%d\n", Length);
    }
}
