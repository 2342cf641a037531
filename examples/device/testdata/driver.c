unsigned uart_poll(void);
void uart_read(unsigned char *to);

/* A frame is a length, and that many bytes. */
static int receive(unsigned char *frame, unsigned room) {
  unsigned char length;
  if (uart_poll() == 0)
    return -1;
  uart_read(&length); // want no fault
  if (length > room)
    return -1;
  for (unsigned i = 0; i < length; i++)
    uart_read(&frame[i]); // want fault assertion
  return length;
}

int main(void) {
  unsigned char frame[4];
  return receive(frame, sizeof frame) < 0;
}
