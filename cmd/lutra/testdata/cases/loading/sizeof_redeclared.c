// lutra: check
// Valid C, though the type seems to depend on itself.
extern int buffer[]; /* as a header would have it */
int buffer[4096 / sizeof buffer[0]];
int main(void) { return buffer[1023]; }
