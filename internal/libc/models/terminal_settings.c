/* Reading and changing a struct termios. */
#include <lutra/errors.h>
#include <lutra/model.h>

struct termios {
  unsigned input, output, control, local;
  byte discipline, characters[32];
  unsigned input_speed, output_speed;
};

enum { SPEED = 0010017, HIGH_SPEEDS = 0010000, INPUT_SPEED_IS_ZERO = 1u << 31 };

static int is_speed(unsigned speed) { return (speed & ~SPEED) == 0; }

unsigned cfgetospeed(const struct termios *t) { return t->control & SPEED; }
unsigned cfgetispeed(const struct termios *t) { return t->input & INPUT_SPEED_IS_ZERO ? 0 : t->control & SPEED; }

static int set_output_speed(struct termios *t, unsigned speed) {
  if (!is_speed(speed))
    return FAIL(EINVAL);
  t->output_speed = speed;
  t->control = t->control & ~SPEED | speed;
  return 0;
}

static int set_input_speed(struct termios *t, unsigned speed) {
  if (!is_speed(speed))
    return FAIL(EINVAL);
  t->input_speed = speed;
  t->input = speed ? t->input & ~INPUT_SPEED_IS_ZERO : t->input | INPUT_SPEED_IS_ZERO;
  if (speed)
    t->control = t->control & ~SPEED | speed;
  return 0;
}

int cfsetospeed(struct termios *t, unsigned speed) { return set_output_speed(t, speed); }
int cfsetispeed(struct termios *t, unsigned speed) { return set_input_speed(t, speed); }

int cfsetspeed(struct termios *t, unsigned speed) {
  if (!is_speed(speed) || speed == HIGH_SPEEDS)
    __lutra_refuse("a speed that is given in bits a second");
  return set_input_speed(t, speed) | set_output_speed(t, speed);
}

void cfmakeraw(struct termios *t) {
  enum { INPUT_PROCESSING = 02753, OUTPUT_PROCESSING = 1, LINE_EDITING = 0100113, SIZE_AND_PARITY = 0460, EIGHT_BITS = 060, TIME = 5, LEAST };
  t->input &= ~INPUT_PROCESSING;
  t->output &= ~OUTPUT_PROCESSING;
  t->local &= ~LINE_EDITING;
  t->control = t->control & ~SIZE_AND_PARITY | EIGHT_BITS;
  t->characters[LEAST] = 1;
  t->characters[TIME] = 0;
}
