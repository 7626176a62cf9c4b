// Merges an array of JSON records, and prints them with the result.
#include "jansson.h"

int main(void) {
  json_object_seed(1);
  json_t *Root = json_loadf(stdin, 0, NULL), *Merged = json_object(), *Item;
  if (!Root)
    return 1;
  size_t Index;
  json_array_foreach(Root, Index, Item) {
    json_t *Copy = json_deep_copy(Item);
    json_object_del(Copy, "value");
    if (!json_equal(Copy, Merged))
      json_object_update_recursive(Merged, Copy);
    json_decref(Copy);
  }
  json_t *Report = json_pack("{s:o, s:o}", "records", Root, "merged", Merged);
  json_dumpf(Report, stdout, JSON_INDENT(2) | JSON_SORT_KEYS);
  json_decref(Report);
}
