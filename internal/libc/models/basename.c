/* The parts of a path. */
#include <lutra/string.h>

/* GNU's, which leaves trailing slashes alone. */
char *basename(const char *path) {
  char *slash = __lutra_strrchr(path, '/');
  return slash ? slash + 1 : (char *)path;
}

/* Moves n back over slashes, or over anything else. */
static size_t back_over(const char *path, size_t n, int slashes) {
  while (n > 0 && (path[n - 1] == '/') == slashes)
    n--;
  return n;
}

char *__xpg_basename(char *path) {
  if (!path || !*path)
    return ".";
  size_t n = __lutra_strlen(path), end = back_over(path, n, 1);
  if (end == 0)
    return path + n - 1;
  if (end < n)
    path[end] = 0;
  return path + back_over(path, end, 0);
}

char *dirname(char *path) {
  if (!path)
    return ".";
  size_t n = __lutra_strlen(path), end = back_over(path, n, 1), name = end ? back_over(path, end, 0) : n;
  if (name == 0)
    return ".";
  end = back_over(path, name, 1);
  path[end ? end : name == 2 ? 2 : 1] = 0; /* exactly two leading slashes are kept */
  return path;
}
