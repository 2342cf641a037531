static const unsigned char widths[5] = {1, 2, 4, 8, 16}, sparse[4] = {1, 1, 1};
static const struct { short low, high; } ranges[] = {{0, 3}, {4, 7}, {8, 9}};
static const int slots[3] = {3, 1, 4};
int changing[2] = {1, 2}, cells[4];

int divide(unsigned i) {
  if (i >= 5) return 0;
  return 64 / widths[i]; // never division
}
int beyond(unsigned i) {
  if (i > 5) return 0;
  return 64 / widths[i]; // maybe division
}
int padded(unsigned i) { return 64 / sparse[i & 3]; } // maybe division
int writable(unsigned i) { return 64 / changing[i & 1]; } // maybe division
int member(unsigned i) {
  if (i > 2) return 0;
  int n = 64 / ranges[i].high; // never division
  return n / ranges[i].low; // maybe division
}
int through(unsigned i) {
  int n = cells[slots[i & 1]]; // never out-of-bounds
  return n + cells[slots[i % 3]]; // maybe out-of-bounds
}
