int __CPROVER_file_local_hash_table_c_grow(int size) { return 4 * size; }
