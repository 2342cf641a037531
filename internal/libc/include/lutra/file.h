/* FILE. Portability layers such as gnulib, and the inline functions of the
   host's headers, read these members by name. The buffer pointers stay null,
   which sends every such reader to __uflow and every writer to __overflow. */
#ifndef _LUTRA_FILE_H
#define _LUTRA_FILE_H 1
#include <features.h>
typedef struct _IO_FILE {
  int _flags;
  char *_IO_read_ptr, *_IO_read_end, *_IO_read_base;
  char *_IO_write_base, *_IO_write_ptr, *_IO_write_end;
  char *_IO_buf_base, *_IO_buf_end;
  char *_IO_save_base, *_IO_backup_base, *_IO_save_end;
  void *_markers;
  struct _IO_FILE *_chain;
  int _fileno, _flags2;
  long _old_offset;
  int __pushed; /* how many bytes ungetc has put in __pushback */
  void *_lock;
  __INT64 _offset;
  unsigned char __pushback[64];
  volatile char *__buffer; /* what setvbuf was given */
} FILE;
#define _IO_EOF_SEEN 0x10
#define _IO_ERR_SEEN 0x20
#endif
