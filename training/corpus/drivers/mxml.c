// Lists the file patterns in a MIME database, and prints it again.
#include "mxml.h"

int main(void) {
  mxml_node_t *Tree = mxmlLoadFile(NULL, stdin, MXML_OPAQUE_CALLBACK);
  if (!Tree)
    return 1;
  mxml_index_t *Index = mxmlIndexNew(Tree, "glob", "pattern");
  mxmlIndexReset(Index);
  for (mxml_node_t *Node; (Node = mxmlIndexEnum(Index));)
    puts(mxmlElementGetAttr(Node, "pattern"));
  mxmlIndexDelete(Index);
  mxmlSaveFile(Tree, stdout, MXML_NO_CALLBACK);
  mxmlDelete(Tree);
}
