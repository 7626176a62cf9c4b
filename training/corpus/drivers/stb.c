// Writes thumbnails of the images that the arguments name.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include "stb_image.h"
#include "stb_image_resize.h"
#include "stb_image_write.h"

enum { Side = 128, Channels = 3 };

int main(int Count, char **Arguments) {
  static unsigned char Small[Side * Side * Channels];
  for (int I = 1; I < Count; ++I) {
    int Width, Height;
    unsigned char *Pixels =
        stbi_load(Arguments[I], &Width, &Height, NULL, Channels);
    if (!Pixels)
      return 1;
    stbir_resize_uint8(Pixels, Width, Height, 0, Small, Side, Side, 0,
                       Channels);
    stbi_write_png("small.png", Side, Side, Channels, Small, 0);
    stbi_write_jpg("small.jpg", Side, Side, Channels, Small, 85);
    stbi_image_free(Pixels);
  }
}
