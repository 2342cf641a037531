package symbolic_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/symbolic"
)

// Each statement is a path of its own, for each index: inside its object, at either end, far
// outside, and symbolic. The first access of a page misses the TLB, so each runs twice.
const fusedShapes = `
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
int __VERIFIER_nondet_int(void);
typedef union { void *p; uint64_t n; uint32_t half[2]; uint8_t byte[8]; } Word;
typedef struct { Word value; uint8_t tag; } Tagged;
typedef struct __attribute__((packed)) { uint8_t first; uint32_t n; char *p; } Packed;
static uint8_t bytes[70] = {1, 200, 3};
static int16_t shorts[70] = {-1, 2};
static const char *names[3] = {"ab", "b", "ab"};
static long sink;
static int twice(int n) { int local[2] = {n, n}; return local[0] + local[1]; }
static long wide(long n) { return n; }
static int skipping(int n) { goto late; { int kept; late: if (n) kept = n; return n ? kept : 0; } }
static int (*const table[3])(int) = {twice, (int (*)(int))wide, 0};
#define EACH(...) if (__VERIFIER_nondet_int()) { for (int turn = 0; turn < 2; turn++) { __VA_ARGS__; } return 0; }
static int try(int i, unsigned u) {
  Tagged *heap = calloc(5, sizeof *heap), stack[2];
  Packed packed[6] = {{0}};
  uint16_t *row = (uint16_t *)shorts;
  heap[1].value.p = stack, heap[2].value.n = u, heap[2].tag = 0x83;
  EACH(sink += bytes[i] + shorts[i - 1] + row[u & 63] + shorts[(int8_t)(u >> 1)])
  EACH(bytes[i + 1] = u, row[u] = i + 1, shorts[i] = (int8_t)bytes[1], sink = shorts[i] * 3)
  EACH(if ((heap[u >> 1 & 7].tag & 63) == 3) sink++; if (bytes[i] != 200) sink--; if (--u) sink += u)
  EACH(heap[i].value = heap[1].value, stack[0].value = heap[i].value, sink = stack[0].value.p == stack)
  EACH(heap[i].value.n = u, heap[1].value.half[1] = 7, sink = heap[1].value.byte[u & 7], heap[1].value.p = heap)
  EACH(heap[i].value = stack[1].value, stack[1].value.half[0] = 1, sink = heap[i].value.n + stack[1].tag)
  EACH(packed[i].n = u, packed[i].p = (char *)heap, sink = packed[i].n + (packed[5].p != 0))
  EACH(memcpy(bytes + i, bytes, 8), memmove(bytes + 1, bytes, u), memset(heap, i, u), memcpy(stack, heap + 1, u))
  EACH(sink = names[0] == names[u], sink += heap + i != stack, sink += !names[u]; if (table[0] == table[u]) sink++)
  EACH(Tagged *old = heap; sink = heap[i].tag; if (turn) free(heap); sink += old == stack, heap[i].tag = 1)
  EACH(int *dead; { int scoped = i; dead = &scoped; sink = *dead; } if (turn) sink = *dead)
  EACH(sink = table[u](i) + skipping(i))
  EACH(unsigned mask = 127 - turn; sink = row[u & mask] + ((uint64_t *)heap)[i & mask]; if (row[mask & u] < u) sink++)
  EACH(uint8_t *p = bytes + i, *q = bytes + 3; if (*++p == *q--) sink++; if (u > *p++) sink++; sink += (--q)[1] + *p-- + (p - q))
  EACH(uint8_t *p = bytes, b = u; if (*++p == b) sink++; if (*p++ <= b) sink++; sink += *p; p = (uint8_t *)(uintptr_t)*++p)
  EACH(int j = shorts[turn]; if (j + 1 < i) sink++; if (i <= j * 2) sink++; if (u >= (j ^ 1)) sink++; if (shorts[1] != i) sink++)
  EACH(sink = *(i ? (char *)bytes : (char *)shorts) + (u ? 1.5 : 2) + (table[u] == twice); if (i * 0.5 < 1) sink++)
  EACH(sink = *names[u], *(char *)names[i] = 1)
  EACH(switch (u * 16) { case 0: sink = 1; case 16: break; case 64: sink = 2; break; default: sink = 3; })
  EACH(switch (u + 8) { case 0: case 16: sink = 1; break; case 32: sink = 2; })
  EACH(switch (i) { case -1: sink = 1; break; case 2 ... 4: sink = 2; break; case 1 << 30: sink = 3; })
  EACH(sink = (i ? 3 : 4) + (i < 0 ? u : 5) + *(u ? "a" : "b") + (1 << u) + (-7 >> u) + ~u + -i + i * 0x10000000)
  return 0;
}
int main(void) {
  static const int values[] = {0, 1, 2, 4, 5, 69, 70, -1, 1 << 30};
  for (unsigned i = 0; i < sizeof values / sizeof *values; i++)
    if (__VERIFIER_nondet_int()) return try(values[i], values[i]);
  int symbolic = __VERIFIER_nondet_int() & 1;
  return try(symbolic, symbolic);
}`

func TestLockStepOnFusedShapes(t *testing.T) {
	source := lutra.Source("shapes.c", fusedShapes)
	t.Run("LP64", func(t *testing.T) { inLockStep(t, 1<<20, source) })
	t.Run("ILP32", func(t *testing.T) { inLockStep(t, 1<<20, source, lutra.ILP32()) })
}

// A node that is watched after its function was fused is not passed over.
func TestWatchUndoesFusion(t *testing.T) {
	e := load(t, "int a[64]; int main(void) { for (int i = 0; ; i++) a[i & 63] += a[(i + 1) & 63]; }")
	for _, n := range e.Program().FunctionsNamed("main")[0].Nodes {
		l := newLockStep(t, e).fused()
		l.run(200)
		var visits [2]int
		for i, p := range []symbolic.Stepper{l.fast, l.reference} {
			p.Watch(n, func(*symbolic.State) { visits[i]++ })
		}
		l.run(5000) // long enough for it to be fused again
		if visits[0] != visits[1] {
			t.Errorf("%v was visited %d times, want %d", n, visits[0], visits[1])
		}
	}
}

// runBothWays returns what a concrete run prints and how it ends, which must be the same in the
// fast loop and in the reference interpreter, and the nodes that each ran.
func runBothWays(t *testing.T, e *symbolic.Engine, w *symbolic.Witness) (transcript string, fast, reference int64) {
	t.Helper()
	run := func(visit func(*symbolic.State)) (string, int64) {
		var out strings.Builder
		outcome, err := e.Run(t.Context(), symbolic.RunOptions{Witness: w, Stdout: &out, Visit: visit})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range outcome.Faults {
			fmt.Fprintln(&out, r.Fault.Kind, r.Fault.Detail, r.Witness.Assumes)
		}
		return out.String(), outcome.Instructions
	}
	got, fast := run(nil)
	want, reference := run(func(*symbolic.State) {})
	if got != want {
		t.Errorf("the fast loop gives\n%s\nwant\n%s", got, want)
	}
	return got, fast, reference
}

func TestNativeScansAgreeWithModels(t *testing.T) {
	const source = `
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  char a[140], b[140], unset[4], *dead = calloc(1, 4), full[3] = "abc";
  for (int differs = 0; differs < 139; differs += 23)
    for (int ends = 0; ends < 140; ends += 32) {
      memset(a, 'x', sizeof a), memset(b, 'x', sizeof b);
      b[differs + 1] = 0xf0, a[ends] = b[ends + 1] = b[139] = 0;
      for (size_t n = 0; n < 140; n += 63)
        printf("%zu %zu %d %d %d\n", strlen(a), strnlen(b, n), strcmp(a, b + 1), strncmp(b + 1, a, n), memcmp(a, b + 1, n));
    }
  unset[0] = 'a';
  printf("%zu %d %zu %d %d\n", strlen(unset), memcmp(unset, "b23", 4), strnlen(full, 3), strncmp(full, "abcd", 3), strcmp(full, "b"));
  free(dead);
  switch (getchar()) {
  case 0: return strlen(full);
  case 1: return strcmp(full, "abcd");
  case 2: return memcmp(full, "xbcd", 4);
  case 3: return strnlen(dead, 1);
  case 4: return strncmp(0, "", 1);
  }
}`
	e := load(t, source)
	for i, want := range []symbolic.FaultKind{symbolic.OutOfBounds, symbolic.OutOfBounds, symbolic.OutOfBounds, symbolic.UseAfterFree, symbolic.NullDereference} {
		transcript, fast, reference := runBothWays(t, e, &symbolic.Witness{Stdin: []byte{byte(i)}})
		if !strings.Contains(transcript, fmt.Sprint(want)) {
			t.Errorf("case %d has no fault of kind %v", i, want)
		}
		if fast >= reference {
			t.Errorf("the fast loop ran %d nodes, and the models %d", fast, reference)
		}
	}
}

func TestNativeReadsAgreeWithModels(t *testing.T) {
	e := load(t, `
#include <stdio.h>
#include <unistd.h>
int main(void) {
  char b[140] = "", small[4];
  for (size_t n = 0; n < 139; n += 65) {
    ssize_t got = read(0, b + 1, n);
    printf("%zd %s\n", got, b + 1);
  }
  return read(0, small, 6) + read(0, b, 1);
}`)
	for _, length := range []int{0, 64, 65, 66, 195, 199, 200} {
		text := strings.Repeat("abcdefg", 30)[:length]
		transcript, fast, reference := runBothWays(t, e, &symbolic.Witness{Stdin: []byte(text)})
		if overruns := strings.Contains(transcript, fmt.Sprint(symbolic.OutOfBounds)); overruns != (length == 200) {
			t.Errorf("%d bytes give %s", length, transcript)
		}
		if length > 0 && fast >= reference {
			t.Errorf("the fast loop ran %d nodes, and the models %d", fast, reference)
		}
	}
}

// Once a run has relied on the clock, what it computes from it is plain, and its witness still
// lists the reading. An object's bytes are listed under the count of its allocation.
func TestConcreteRunSettlesArbitraryValues(t *testing.T) {
	e := load(t, `
#include <stdlib.h>
#include <time.h>
static int table[8];
static void probe(unsigned hash) {}
int main(void) {
  unsigned seed = time(0);
  char *last;
  for (int i = 0; i < 3; i++) {
    unsigned hash = seed * 31 + i;
    probe(hash);
    table[hash % 8]++;
    last = malloc(2);
  }
  return 1 / last[1];
}`)
	var plain []bool
	probe := e.Program().FunctionsNamed("probe")[0]
	outcome, err := e.Run(t.Context(), symbolic.RunOptions{Visit: func(s *symbolic.State) {
		if n := s.Node(); n.Callee() == probe {
			plain = append(plain, s.Frame().Register(n.Args[1].Reg).IsPlain())
		}
	}})
	if err != nil || len(outcome.Faults) != 1 {
		t.Fatal(outcome, err)
	}
	if fmt.Sprint(plain) != "[false true true]" {
		t.Errorf("which hashes are plain: %v, want all but the first", plain)
	}
	var listed []string
	for _, a := range outcome.Faults[0].Witness.Assumes {
		listed = append(listed, fmt.Sprint(a.Kind, " ", a.Ordinal, " ", a.Offset))
	}
	if got, want := strings.Join(listed, ", "), "external 0 0, external 1 0, uninitialised 2 1"; got != want {
		t.Errorf("the witness assumes %s, want %s", got, want)
	}
}
