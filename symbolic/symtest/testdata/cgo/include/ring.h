int ring_size(void);
int ring_slot(unsigned i);
int ring_put(unsigned i);
