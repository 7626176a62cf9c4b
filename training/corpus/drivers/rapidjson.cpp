// Parses JSON into a tree, copies it and prints the copy.
#include "rapidjson/document.h"
#include "rapidjson/filereadstream.h"
#include "rapidjson/prettywriter.h"

using namespace rapidjson;

int main() {
  char Buffer[4096];
  FileReadStream Input(stdin, Buffer, sizeof Buffer);
  Document Tree, Copy;
  if (Tree.ParseStream<kParseValidateEncodingFlag>(Input).HasParseError())
    return 1;
  Copy.CopyFrom(Tree, Copy.GetAllocator());
  StringBuffer Output;
  PrettyWriter<StringBuffer> Printer(Output);
  Copy.Accept(Printer);
  puts(Output.GetString());
  return Copy != Tree;
}
