// Keeps the positions at which each word of standard input was seen lately.
#include "lmdb.h"
#include <stdio.h>
#include <string.h>

int main(void) {
  MDB_env *Env;
  MDB_txn *Txn;
  MDB_dbi Table;
  MDB_cursor *Cursor;
  mdb_env_create(&Env);
  mdb_env_set_mapsize(Env, 1 << 26);
  if (mdb_env_open(Env, ".", MDB_NOSYNC, 0644))
    return 1;
  mdb_txn_begin(Env, NULL, 0, &Txn);
  mdb_dbi_open(Txn, NULL, MDB_DUPSORT, &Table);
  char Word[64];
  MDB_val Key, Value;
  for (int Position = 1; scanf("%63s", Word) == 1; ++Position) {
    Key = (MDB_val){strlen(Word), Word};
    if (Position % 7 == 0 && !mdb_get(Txn, Table, &Key, &Value))
      mdb_del(Txn, Table, &Key, NULL);
    else
      mdb_put(Txn, Table, &Key, &(MDB_val){sizeof Position, &Position}, 0);
    if (Position % 500 == 0 &&
        (mdb_txn_commit(Txn) || mdb_txn_begin(Env, NULL, 0, &Txn)))
      return 1;
  }
  mdb_cursor_open(Txn, Table, &Cursor);
  while (!mdb_cursor_get(Cursor, &Key, &Value, MDB_NEXT))
    printf("%.*s\n", (int)Key.mv_size, (char *)Key.mv_data);
  mdb_txn_commit(Txn);
  mdb_env_close(Env);
}
