// lutra: check
// Valid C.
struct request;
typedef int (done_fn)(struct request *, unsigned int);
struct request { unsigned int size; done_fn *done; };
int main(void) { struct request r = {1, 0}; return r.size - 1; }
