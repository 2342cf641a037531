static int grow(int size) { return 2 * size; }
static int shrink(int size) { return size / 2; }
int resize(int size) { return shrink(grow(size)); }
