// lutra: sources/hash-table.c --stub sources/grow_stub.c
int resize(int), __CPROVER_file_local_hash_table_c_shrink(int);

int main(void) {
  assert(__CPROVER_file_local_hash_table_c_shrink(10) == 5);
  assert(resize(3) == 6);
  return 0; // want reachable
}
