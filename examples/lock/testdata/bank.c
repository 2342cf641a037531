unsigned char __VERIFIER_nondet_uchar(void);

struct account { int balance, mutex; };
static struct account accounts[4] = {{100}, {100}, {100}, {100}};

void lock(int *mutex) { *mutex = 1; }
void unlock(int *mutex) { *mutex = 0; }

static void transfer(struct account *from, struct account *to, int amount) {
  lock(&from->mutex); // want no fault
  lock(&to->mutex);   // want fault bad-locking
  from->balance -= amount;
  to->balance += amount;
  unlock(&to->mutex);   // want no fault
  unlock(&from->mutex); // want fault bad-locking
}

int main(void) {
  unsigned char payee = __VERIFIER_nondet_uchar();
  if (payee < 4)
    transfer(&accounts[2], &accounts[payee], 10);
  return 0;
}
