/* <sys/sysmacros.h>. Each half of a device's number is stored in two pieces. */
#include <lutra/model.h>

unsigned gnu_dev_major(__UINT64_TYPE__ device) { return device >> 8 & 0xfff | device >> 44 << 12; }
unsigned gnu_dev_minor(__UINT64_TYPE__ device) { return device & 0xff | (device >> 20 & 0xffffff) << 8; }

__UINT64_TYPE__ gnu_dev_makedev(unsigned major, unsigned minor) {
  return minor & 0xff | (major & 0xfff) << 8 | (u64)(minor >> 8) << 20 | (u64)(major >> 12) << 44;
}
