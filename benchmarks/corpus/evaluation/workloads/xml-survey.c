// Usage: survey TIMES FILE
// Streams a document through expat and prints a summary of what it holds.

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned long Elements, Attributes, Characters, Depth, MaxDepth;

static void startElement(void *Data, const char *Name, const char **Pairs) {
  ++Elements;
  for (; *Pairs; Pairs += 2)
    ++Attributes;
  if (++Depth > MaxDepth)
    MaxDepth = Depth;
}

static void endElement(void *Data, const char *Name) { --Depth; }

static void text(void *Data, const char *Text, int Size) { Characters += Size; }

static void parse(FILE *File, int WithNamespaces) {
  enum { ChunkSize = 16384 };
  XML_Parser Parser =
      WithNamespaces ? XML_ParserCreateNS(NULL, ' ') : XML_ParserCreate(NULL);
  // A random salt would change the number of jumps from run to run.
  XML_SetHashSalt(Parser, 1);
  XML_SetElementHandler(Parser, startElement, endElement);
  XML_SetCharacterDataHandler(Parser, text);
  size_t Size;
  do {
    Size = fread(XML_GetBuffer(Parser, ChunkSize), 1, ChunkSize, File);
    if (XML_ParseBuffer(Parser, Size, Size == 0) != XML_STATUS_OK) {
      fprintf(stderr, "%s\n", XML_ErrorString(XML_GetErrorCode(Parser)));
      exit(1);
    }
  } while (Size);
  XML_ParserFree(Parser);
}

int main(int Argc, char **Argv) {
  FILE *File = Argc == 3 ? fopen(Argv[2], "rb") : NULL;
  if (!File) {
    fputs("usage: survey TIMES FILE\n", stderr);
    return 1;
  }
  for (int Left = atoi(Argv[1]); Left > 0; --Left) {
    rewind(File);
    parse(File, Left % 2);
  }
  printf("%lu elements, %lu attributes, %lu characters, depth %lu\n", Elements,
         Attributes, Characters, MaxDepth);
}
