/* Looking up hosts. An address in digits stands for itself, and each name for this host, in IPv4. */
#include <lutra/system.h>

enum { ANY_FAMILY, FOUR = 2, SIX = 10 };
enum { FOR_BINDING = 1, WANTS_NAME = 2, ONLY_DIGITS = 4, NO_SUCH_NAME = -2, LOOKUP_FAILS = -4, BAD_FAMILY = -6, NO_MEMORY = -10, NO_ROOM = -12 };

struct host_address {
  unsigned short family;
  byte port[2];
  union {
    byte four[12];
    struct { byte flow[4], six[16], scope[4]; };
  };
};

/* struct addrinfo, and what it points to. */
struct address_list {
  int flags, family, type, protocol;
  unsigned size;
  struct host_address *address;
  char *name;
  struct address_list *next;
};

static int port_named(const char *service) {
  static const struct { char name[8]; int port; } known[] = {{"ftp", 21}, {"ssh", 22}, {"smtp", 25}, {"domain", 53}, {"http", 80}, {"https", 443}};
  unsigned port = 0;
  const char *end = service;
  for (; IS_DIGIT(*end) && end < service + 5; end++)
    port = 10 * port + *end - '0';
  if (!*end)
    return port & 0xffff;
  for (size_t i = 0; i < sizeof known / sizeof *known; i++)
    if (!__lutra_strncmp(service, known[i].name, sizeof known[i].name))
      return known[i].port;
  return -1;
}

DEFINE(int, getaddrinfo, const char *host, const char *service, const struct address_list *hints, struct address_list **result) {
  enum { NO_SUCH_SERVICE = -8, STREAMS = 1, DATAGRAMS, TCP = 6, UDP = 17 };
  int flags = hints ? hints->flags : 0, family = hints ? hints->family : ANY_FAMILY, type = hints && hints->type ? hints->type : STREAMS;
  if (!host && !service)
    return NO_SUCH_NAME;
  if (family != ANY_FAMILY && family != FOUR && family != SIX)
    return BAD_FAMILY;
  if (SYSTEM_FAILS())
    return LOOKUP_FAILS;
  int port = service ? port_named(service) : 0;
  if (port < 0)
    return NO_SUCH_SERVICE;
  struct host_address address = {family == SIX ? SIX : FOUR, {port >> 8, port}};
  byte bytes[16];
  if (host && family != SIX && __lutra_parse_address(FOUR, host, bytes))
    __lutra_copy(address.four, bytes, 4);
  else if (host && family != FOUR && __lutra_parse_address(SIX, host, bytes))
    address.family = SIX, __lutra_copy(address.six, bytes, 16);
  else if (host && (flags & ONLY_DIGITS || !*host))
    return NO_SUCH_NAME;
  else if (family == SIX)
    address.six[15] = host || !(flags & FOR_BINDING);
  else if (host || !(flags & FOR_BINDING))
    address.four[0] = 127, address.four[3] = 1;
  unsigned size = address.family == FOUR ? 16 : sizeof address;
  size_t name_size = host && flags & WANTS_NAME ? __lutra_strlen(host) + 1 : 0;
  struct address_list *list = malloc(sizeof *list + size + name_size);
  if (!list)
    return NO_MEMORY;
  *list = (struct address_list){flags, address.family, type, type == DATAGRAMS ? UDP : TCP, size, (void *)(list + 1)};
  __lutra_copy(list->address, &address, size);
  if (name_size)
    __lutra_copy(list->name = (char *)list->address + size, host, name_size);
  *result = list;
  return 0;
}

DEFINE(void, freeaddrinfo, struct address_list *list) {
  for (struct address_list *next; list; list = next) {
    next = list->next;
    free(list);
  }
}

/* No address has a name. */
DEFINE(int, getnameinfo, const struct host_address *address, unsigned size, char *host, unsigned host_room, char *service, unsigned service_room, int flags) {
  enum { NEEDS_NAME = 8 };
  if (size < 16 || address->family != FOUR && (address->family != SIX || size < sizeof *address))
    return BAD_FAMILY;
  if (SYSTEM_FAILS())
    return LOOKUP_FAILS;
  if (host && host_room && flags & NEEDS_NAME)
    return NO_SUCH_NAME;
  if (host && host_room && !__lutra_format_address(address->family, address->family == FOUR ? address->four : address->six, host, host_room))
    return NO_ROOM;
  char digits[6] = "", *first = digits + 5;
  for (unsigned port = address->port[0] << 8 | address->port[1]; port || first == digits + 5; port /= 10)
    *--first = '0' + port % 10;
  if (!service || !service_room)
    return 0;
  return service_room < digits + 6 - first ? NO_ROOM : (__lutra_copy(service, first, digits + 6 - first), 0);
}

/* struct hostent. */
struct host_entry {
  char *name, **aliases;
  int family, size;
  char **addresses;
};

static struct host_entry *host_at(const byte address[4]) {
  static char name[] = "localhost", bytes[4], *addresses[2], *aliases[1];
  static struct host_entry entry;
  if (SYSTEM_FAILS())
    return NULL;
  __lutra_copy(addresses[0] = bytes, address, sizeof bytes);
  entry = (struct host_entry){name, aliases, FOUR, sizeof bytes, addresses};
  return &entry;
}

DEFINE(struct host_entry *, gethostbyname, const char *name) {
  byte address[4];
  return host_at(__lutra_parse_address(FOUR, name, address) ? address : (const byte[]){127, 0, 0, 1});
}

DEFINE(struct host_entry *, gethostbyaddr, const void *address, unsigned size, int family) {
  return family == FOUR && size == 4 ? host_at(address) : (NOTE_SYSTEM(), NULL);
}
