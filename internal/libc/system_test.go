package libc_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/strategy/forward"
	"github.com/lutra/lutra/symbolic"
)

const systemProgram = `#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <grp.h>
#include <netdb.h>
#include <poll.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#define CLIENT int s = socket(AF_INET, SOCK_STREAM, 0); struct sockaddr_in at = {AF_INET}; connect(s, (void *)&at, sizeof at)
int main(void) {
  int hit = 0;
  char b[8] = "";
  %s;
  return 1 / !hit;
}
`

// TestSystem requires that each witness has its fault natively too, where the same models stand
// in for the system, and that each proof names its premise.
func TestSystem(t *testing.T) {
	require(t, "gcc") // for its headers too
	for code, want := range map[string]lutra.Verdict{
		`CLIENT; hit = recv(s, b, 4, 0) == 3 && b[2] == 'x' && write(s, b, 3) == 3 && read(s, b, 2) == 1 && *b == 'y'`: lutra.Reachable,
		`CLIENT; hit = recv(s, b, 4, 0) > 4`:                                                                                lutra.Unreachable,
		`CLIENT; hit = recv(s, b, 1, 0) == 0 && recv(s, b, 1, 0) > 0`:                                                       lutra.Unreachable,
		`hit = recv(socket(AF_INET, SOCK_STREAM, 0), b, 1, 0) >= 0 || recv(0, b, 1, 0) >= 0`:                                lutra.Unreachable,
		`CLIENT; struct pollfd p = {s, POLLIN}; hit = !poll(&p, 1, 5) && poll(&p, 1, -1) > 0`:                               lutra.Reachable,
		`CLIENT; fd_set set; FD_ZERO(&set); FD_SET(s, &set); hit = select(s + 1, &set, 0, 0, 0) != 1 || !FD_ISSET(s, &set)`: lutra.Unreachable,
		`int s = socket(AF_INET6, SOCK_STREAM, 0), set = epoll_create1(0); listen(s, 1); struct epoll_event e = {EPOLLIN, {.fd = s}}; ` +
			`epoll_ctl(set, EPOLL_CTL_ADD, s, &e); e.data.fd = 0; ` +
			`hit = epoll_wait(set, &e, 1, -1) == 1 && fgets(b, 3, fdopen(accept(e.data.fd, 0, 0), "r")) && !strcmp(b, "ok")`: lutra.Reachable,
		`struct addrinfo *a; getaddrinfo("10.0.0.7", "http", 0, &a); struct sockaddr_in *in = (void *)a->ai_addr; ` +
			`hit = in->sin_port != htons(80) || in->sin_addr.s_addr != inet_addr("10.0.0.7"); freeaddrinfo(a)`: lutra.Unreachable,

		`struct termios t; struct winsize w; hit = isatty(0) && !tcgetattr(0, &t) && !ioctl(1, TIOCGWINSZ, &w) && w.ws_col == 3`: lutra.Reachable,
		`struct termios t; struct stat s; fstat(0, &s); hit = isatty(0) != !tcgetattr(0, &t)`:                                    lutra.Unreachable,

		`int e[2], status; pipe(e); int child = fork(); if (!child) { execlp("x", "x", NULL); _exit(1); } close(e[1]); ` +
			`hit = read(e[0], b, 2) == 2 && b[1] == 'z' && waitpid(child, &status, 0) == child && WEXITSTATUS(status) == 9`: lutra.Reachable,
		`hit = !fork()`: lutra.Reachable,
		`int status; if (!fork()) _exit(3); wait(&status); hit = WEXITSTATUS(status) != 3`:                     lutra.Unknown,
		`int e[2]; pipe(e); if (!fork()) _exit(write(e[1], "a", 1)); close(e[1]); hit = read(e[0], b, 1) != 1`: lutra.Unknown,
		`FILE *f = popen("x", "r"); hit = getc(f) == 'q' && pclose(f) == 256 && !system("y")`:                  lutra.Reachable,

		`struct passwd *u = getpwuid(getuid()); hit = getpwnam(u->pw_name)->pw_uid != getuid() || *getgrgid(0)->gr_mem || !setuid(0)`: lutra.Unreachable,
	} {
		t.Run(code[max(0, len(code)-60):], func(t *testing.T) {
			program, err := lutra.Load(t.Context(), lutra.Source("system.c", fmt.Sprintf(systemProgram, code)))
			if err != nil {
				t.Fatal(err)
			}
			target := lutra.FaultAt("system.c", strings.Count(systemProgram, "\n")-1)
			report, err := lutra.Reach(t.Context(), program, lutra.Options{Targets: []lutra.Target{target}, Strategy: forward.DFS()})
			if err != nil {
				t.Fatal(err)
			}
			r := report.Results[0]
			switch {
			case r.Verdict != want:
				t.Fatalf("got %s (%s), want %s", r.Verdict, r.Detail, want)
			case want == lutra.Unreachable && !slices.Contains(r.Premises, symbolic.OnSystem):
				t.Errorf("the premises are %v", r.Premises)
			case want == lutra.Reachable && !testing.Short():
				run, err := lutra.Replay(t.Context(), program, lutra.ReplayOptions{Witness: r.Witness, Compiler: "gcc"})
				if err != nil || len(run.Confirmed) != 1 {
					t.Errorf("natively: %v, %v", run, err)
				}
			}
		})
	}
}
