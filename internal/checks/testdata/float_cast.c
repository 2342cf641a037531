unsigned char __VERIFIER_nondet_uchar(void);
static volatile long long sink;

int main(void) {
  double zero = 0, top = 2147483647.9, bottom = -2147483648.9, small = -0.9, huge = 1e20;
  float single = 2147483648.f, lowest = -2147483648.f, byte = 255.5f;
  sink = (int)top;            // want no fault
  sink = (int)(top + 0.1);    // want fault float-cast
  sink = (int)bottom;         // want no fault
  sink = (int)(bottom - 0.2); // want fault float-cast
  sink = (int)single;         // want fault float-cast
  sink = (int)lowest;         // want no fault
  sink = (unsigned)single;    // want no fault
  sink = (unsigned)small;     // want no fault
  sink = (unsigned)(small - 1); // want fault float-cast
  sink = (unsigned char)byte; // want no fault
  sink = (signed char)byte;   // want fault float-cast
  sink = zero / zero;         // want fault float-cast
  sink = (int)1e10;           // want fault float-cast
  sink = (_Bool)huge;         // want no fault
  sink = huge < 1e9 ? (int)huge : 0; // want no fault
  sink = huge > 1e9 ? (int)huge : 0; // want fault float-cast
  return 0;
}
