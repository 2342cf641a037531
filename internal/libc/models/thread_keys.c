/* Thread-specific data. A key that has been deleted is never given out again. */
#include <lutra/threads.h>

enum { MOST_KEYS = 1024, DESTRUCTOR_ROUNDS = 4 };

static struct key {
  int exists;
  void (*destructor)(void *);
} keys[MOST_KEYS];
static _Atomic unsigned made;
static _Thread_local void *_Atomic values[MOST_KEYS];

static void destroy_values(void) {
  for (int round = 0; round < DESTRUCTOR_ROUNDS; round++)
    for (unsigned key = 0; key < made; key++) {
      void *value = values[key];
      if (value && keys[key].exists && keys[key].destructor) {
        values[key] = NULL;
        keys[key].destructor(value);
      }
    }
}

int __lutra_key_create(unsigned *key, void (*destructor)(void *)) {
  __lutra_premise(STATE_PREMISE);
  STEP(&made, UPDATES);
  if (made == MOST_KEYS)
    __lutra_refuse("making more than 1,024 keys");
  keys[made] = (struct key){1, destructor};
  __lutra_destroy_values = destroy_values;
  *key = made++;
  return 0;
}

static int exists(unsigned key) {
  __lutra_premise(STATE_PREMISE);
  return key < MOST_KEYS && keys[key].exists;
}

int __lutra_key_delete(unsigned key) { return exists(key) ? keys[key].exists = 0 : EINVAL; }
void *__lutra_key_get(unsigned key) { return exists(key) ? values[key] : NULL; }

int __lutra_key_set(unsigned key, void *value) {
  if (!exists(key))
    return EINVAL;
  values[key] = value;
  return 0;
}

int pthread_key_create(unsigned *key, void (*destructor)(void *)) { return __lutra_key_create(key, destructor); }
int pthread_key_delete(unsigned key) { return __lutra_key_delete(key); }
void *pthread_getspecific(unsigned key) { return __lutra_key_get(key); }
int pthread_setspecific(unsigned key, void *value) { return __lutra_key_set(key, value); }
