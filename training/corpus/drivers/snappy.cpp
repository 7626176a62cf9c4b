// Packs and unpacks standard input in blocks.
#include "snappy.h"
#include <cstdio>

int main() {
  static char Block[100000];
  std::string Packed, Unpacked;
  while (size_t Size = fread(Block, 1, sizeof Block, stdin)) {
    printf("%zu\n", snappy::Compress(Block, Size, &Packed));
    if (!snappy::Uncompress(Packed.data(), Packed.size(), &Unpacked))
      return 1;
  }
}
