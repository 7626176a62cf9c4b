// Prints the patch from each JSON record to the next, and then all records.
#include "cJSON_Utils.h"
#include <stdio.h>
#include <stdlib.h>

static void print(char *Text) {
  puts(Text);
  free(Text);
}

int main(void) {
  char *Text = NULL;
  size_t Capacity;
  if (getdelim(&Text, &Capacity, 0, stdin) < 0)
    return 1;
  cJSON *Root = cJSON_Parse(Text);
  if (!Root)
    return 1;
  for (cJSON *Item = Root->child; Item->next; Item = Item->next) {
    cJSON *Patch = cJSONUtils_GeneratePatches(Item, Item->next);
    print(cJSON_PrintUnformatted(Patch));
    cJSON_Delete(Patch);
  }
  print(cJSON_Print(Root));
  cJSON_Delete(Root);
}
