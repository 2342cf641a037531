int halve(int n, int by) {
  return n / by; // want fault division
}
