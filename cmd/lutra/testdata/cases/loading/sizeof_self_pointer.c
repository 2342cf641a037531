// lutra: check
// Valid C, in a form that SQLite uses.
struct Node { struct Node *kids[64 / sizeof(struct Node *)]; };
int main(void) { struct Node n = {0}; return n.kids[7] != 0; }
