package libc

import "slices"

// NeedsOwnHeaders reports whether the model of a function works with structures or constants
// that the installed headers of a machine other than x86 define otherwise. Those of a machine
// with no operating system, which are newlib's or the like, differ in more than glibc's do.
func NeedsOwnHeaders(function string, hasNoSystem bool) bool {
	file := fileDefining(function)
	return file == "stat.c" || file == "open.c" || hasNoSystem && IsOfSystem(function) || hasNoSystem && slices.Contains([]string{
		"addresses.c", "file_extras.c", "listing.c", "regex.c", "resources.c", "strptime.c", "terminal_settings.c",
		"calendar.c", "clock.c", "descriptor_table.c", "directory.c", "langinfo.c", "locale.c", "mmap.c", "mutex.c", "signal.c", "strftime.c",
		"barrier.c", "c11_threads.c", "condition.c", "rwlock.c", "semaphore.c", "thread.c", "thread_attributes.c", "thread_keys.c",
	}, file)
}
