#ifndef _SYS_SYSMACROS_H
#define _SYS_SYSMACROS_H 1
#include <sys/types.h>
unsigned gnu_dev_major(dev_t), gnu_dev_minor(dev_t);
dev_t gnu_dev_makedev(unsigned, unsigned);
#define major(device) gnu_dev_major(device)
#define minor(device) gnu_dev_minor(device)
#define makedev(major, minor) gnu_dev_makedev(major, minor)
#endif
