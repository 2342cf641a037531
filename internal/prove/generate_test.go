package prove_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// The generated programs tempt the prover to keep a fact that has gone stale. Each has many small
// subjects. A subject establishes a fact, spoils it by a detour, and then branches on it or faults
// by it. The parts are chosen independently, and each stands within some random control flow.

// prelude has helpers. Variable arguments keep a proof from following a function.
const prelude = `#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int __VERIFIER_nondet_int(void);
#define ANY (__VERIFIER_nondet_int() & 1)
struct box { int n, *p, row[2], last; };
static int hidden, indexed[2], addressed, *kept, marks;
int shared;
static jmp_buf outermost;
static void set(int *p, int v) { *p = v; }
static int *same(int *p) { return p; }
static int *same_unseen(int *p, ...) { return p; }
static int *member(struct box *b, ...) { return &b->last; }
static void clear(int *p, ...) { *p = 0; }
static void clear_extra(int n, ...) { va_list l; va_start(l, n); *va_arg(l, int *) = 0; va_end(l); }
static void keep(int *p, ...) { kept = p; }
static void clear_named(int n) { if (n) clear_named(n - 1); else hidden = indexed[1] = shared = 0; }
static void clear_deep(int *p, int n) { if (n) clear_deep(p, n - 1); else *p = 0; }
static void release(int *p, ...) { free(p); }
static void throw(int c, ...) { if (c) longjmp(outermost, 1); }
static int divide(int n, ...) { return 8 / n; }
static int *new_cell(void) { return malloc(sizeof(int)); }
static void by_value(struct box b) { *b.p = 0; }
static void forget(void) { keep(kept); }
static int compare(const void *a, const void *b) { return hidden = 0; }
static void handle(int n) { hidden = 0; }
static void (*hook)(int) = clear_named;
struct cursor { int n, *at, *other; };
struct same_layout { int count, *place; };
static int **same_slot(int **p, ...) { return p; }
static void step(struct cursor *c, int *p, ...) { c->other = p; c->at = p; }
`

type generator struct {
	*rand.Rand
	strings.Builder
	labels int
	// These make every proof of a program weaker, so only some programs have them.
	hasSignals, hasJumps, displacesNull bool
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// with picks a form, and puts an expression in the place of each @.
func (g *generator) with(expression string, forms ...string) string {
	return strings.ReplaceAll(g.pick(forms...), "@", expression)
}

// alias returns a statement that copies a pointer, and an expression that then gives the copy.
func (g *generator) alias(pointer string) (statement, copied string) {
	statement, copied, _ = strings.Cut(g.with(pointer,
		"r = @;|r", "r = ANY ? @ : &y;|r", "r = same(@);|r", "r = same_unseen(@);|r", "keep(@);|kept", "kept = @; forget();|kept",
		"b->p = @; forget();|b->p", "own.p = @;|own.p", "own.p = @; *b = own;|b->p", "r = memchr(@, 1, 1);|r",
		"slots[i] = @;|slots[i]", "r = (int *)~~(uintptr_t)@;|r", "word = (uintptr_t)@ + i;|(int *)(word - i)",
	), "|")
	return statement, "(" + copied + ")"
}

func (g *generator) clearThrough(pointer string) string {
	return g.with(pointer,
		"*@ = 0;", "*@ = 0;", "*@ = 0;", "*(char *)@ = 0;", "@[i - i] = 0;", "set(@, 0);", "clear(@);", "clear_extra(0, @);", "clear_deep(@, 2);",
		"memset(@, 0, sizeof(int));", "memcpy(@, &(int){0}, 1 + ANY);", `sscanf("0", "%d", @);`, `strcpy((char *)@, "");`,
		"by_value((struct box){0, @});", "*@ = 2;")
}

// within puts a statement in a branch or a loop, or neither.
func (g *generator) within(statement string) string {
	return g.with(statement,
		"@", "@", "@", "if (ANY) { @ }", "if (ANY) y = 1; else { @ }", "switch (ANY) { case 0: y = 1; case 1: @ }",
		"for (int n = 0; n < 2; n++) { @ }", "for (int n = 0; n < 3; n++) if (n == 1) { @ }", "if (i == 2) { @ }",
	) + "\n"
}

// use returns a statement that goes another way, or faults, if a number is zero.
func (g *generator) use(number string) string {
	const probe = "if (!@)\nmarks++; // probe"
	return g.with("("+number+")", probe, probe, probe, probe, probe, probe,
		"marks += 8 / @;", "divide(@);", "marks += pair[2 - @];", "marks += 1u << 32 - @;", "set(@ ? &y : 0, 1);",
		"{ int unset; if (@) unset = 1;\nmarks += unset;\n}", "{ int least = INT32_MIN + @;\nmarks = least - 1;\n}",
	) + "\n"
}

// inOrder runs a cause and then its effect: in a row, or in successive iterations of a loop.
func (g *generator) inOrder(cause, effect string) string {
	g.labels++
	switch g.IntN(6) {
	case 0, 1:
		return fmt.Sprintf("for (int turn = 0; turn < 2; turn++) {\n%s%s}\n", effect, g.within(cause))
	case 2: // the loop has two entries
		entries := []string{"if (ANY) { %[2]s goto into%[3]d; }", "if (ANY) goto top%[3]d; %[2]s goto into%[3]d;", "if (!ANY) { %[2]s goto into%[3]d; }"}
		return fmt.Sprintf(g.pick(entries...)+"\ntop%[3]d:;\n%[1]sinto%[3]d: if (++k < 4) goto top%[3]d;\n", effect, cause, g.labels)
	}
	return g.within(cause) + effect
}

func (g *generator) addressable() string {
	return g.pick("x", "x", "pair[1]", "pair[i]", "own.n", "own.row[1]", "u.whole", "*heap", "addressed", "*p", "b->n")
}

// writeThroughAlias changes a place through a copy of its address, or the other way round.
func (g *generator) writeThroughAlias() string {
	place := g.addressable()
	copies, alias := g.alias("&" + place)
	if g.IntN(4) == 0 {
		return g.inOrder(copies, fmt.Sprintf("*%s = 1; %s = 0;\n", alias, place)+g.use("*"+alias)+place+" = 1;\n")
	}
	return g.inOrder(copies, place+" = 1;\n"+g.within(g.clearThrough(alias))+g.use(place)+place+" = 1;\n")
}

// writeOutOfSight changes a place by a name or a pointer that the subject does not connect with it.
func (g *generator) writeOutOfSight() string {
	forms := []string{
		"hidden|clear_named(2);", "indexed[1]|clear_named(2);", "shared|clear_named(2);", "hidden|hook(0);", "indexed[1]|indexed[i] = 0;",
		"hidden|qsort((char[]){1, 2}, 2, 1, compare);", "u.whole|u.bytes[i] = 0;", "u.whole|u.bytes[0] = 0;", "b->n|own.n = 0; *b = own;",
		"*p|*q = 0;", "addressed|*p = 0;", "*p|addressed = 0;", "*q|shared = 0;", "b->n|*q = 0;", "x|x = *q - 1;",
	}
	if g.hasSignals {
		forms = append(forms, "hidden|raise(SIGUSR1);", "hidden|raise(SIGUSR1);")
	}
	place, write, _ := strings.Cut(g.pick(forms...), "|")
	return place + " = 1;\n" + g.inOrder(write, g.use(place))
}

func (g *generator) count() string {
	loop, counter, _ := strings.Cut(g.pick(
		"for (unsigned char n = 254; n != 2; n++)|n", "for (int n = 2; n >= 0; n--)|n", "for (int n = 2; n > 0; n--)|n",
		"for (int n = 0; n <= 2; n++)|n < 2", "for (int n = 0; n < 2; n += 1 + i)|n < 2", "for (unsigned n = -2; n != 1; n++)|n > 9",
		"for (int n = 0, m = 2; m >= 0; n++, m--)|n < 2", "for (int n = 0, m = 2; m > 0; n += 1 + i, m--)|n < 2", "for (own.n = 2; own.n >= i; own.n--)|own.n",
		"for (int n = 0, m = 0; n < 3; m = ++n)|m", "for (int n = 0, m = 1; n < 3; m = n++)|m",
	), "|")
	return loop + " {\n" + g.use(counter) + "}\n"
}

// enterTwice writes a loop whose two entries have different path conditions.
func (g *generator) enterTwice() string {
	return g.pick("if (i) goto first; goto second;", "if (!i) goto second; goto first;", "if (i) goto second;") +
		"\nfirst:;\n" + g.use("i") + "second:;\n" + g.use("i") + "if (++k < 4) goto first;\n"
}

func (g *generator) freeThroughAlias() string {
	copies, alias := g.alias("heap")
	frees := g.with(alias, "free(@);", "release(@);", "release(@);", "free(realloc(@, 8));")
	return copies + "\n" + g.inOrder(frees, g.pick("marks += *heap;\n", "set(heap, 1);\n", "free(heap);\nreturn 0;\n"))
}

func (g *generator) lose() string {
	forms := []string{"return 0;", "heap = new_cell();", "heap = realloc(heap, 8);", "b->p = heap; return 0;", "own.p = heap; return 0;", "heap = 0; exit(0);", "exit(0);"}
	if g.hasJumps {
		forms = append(forms, "throw(1);", "throw(1);", "throw(ANY);", "longjmp(outermost, 1);")
	}
	return g.within(g.pick(forms...))
}

func (g *generator) dereferenceTested() string {
	pointer := "(ANY ? p : 0)"
	if g.displacesNull {
		pointer = g.pick("member(ANY ? b : 0)", "&(ANY ? b : 0)->last", "((ANY ? pair : 0) + i)")
	}
	statement, alias, _ := strings.Cut(g.with(pointer, "r = @;|r", "r = same_unseen(@);|r", "keep(@);|kept", "b->p = @; forget();|b->p",
		"step(&cursor, @);|cursor.at", "step(&cursor, @);|((struct same_layout *)&cursor)->place", "step(&cursor, @);|*&cursor.other",
		"*same_slot(&cursor.at) = @; forget();|cursor.at"), "|")
	return g.inOrder(statement, g.with(alias, "if (@)\nmarks += *@;\n"))
}

// summarise writes functions and a variable of a subject's own, and returns statements that rely on
// their invariants. Whether the number that they use can be zero is left to chance.
func (g *generator) summarise(name string) string {
	computed := func() string {
		return g.pick("1", "n", "n + 1", "n ? n : 1", "n | 1", "n > 0 ? n : 2", "n & 1", "2 - n", "n ? 1 : 2")
	}
	forms := []string{
		`static int @(int n, ...) { if (ANY) return %s; return %s; }|@(i)`,
		`static int @(int n) { if (n > 1) return @(n - 2) - (%s) + 1; return %s; }|@(i + 2)`,
		`static int @ = 1; static void set_@(int n, ...) { if (ANY) @ = %s; else if (n) @ = %s; }|(set_@(i), @)`,
		`static int @ = 1; static void set_@(int n, ...) { @ = @ > 1 ? @ - 1 : %s; n = @ - 1; @ = %s; }|(set_@(i), @)`,
		`static struct { int a, b; } @ = {1, 1}; static void set_@(int n, ...) { @.a = %s; (&@.a)[1] = %s; }|(set_@(i), @.b)`,
		`static int @ = 1; static void set_@(int n, ...) { @ = %s; } static void via_@(int n, ...) { set_@(%s); }|(@ = 1, via_@(i), @)`,
	}
	definition, number, _ := strings.Cut(strings.ReplaceAll(g.pick(forms...), "@", "of_"+name), "|")
	fmt.Fprintf(g, definition+"\n", computed(), computed())
	if g.IntN(3) > 0 {
		return g.use(number)
	}
	fmt.Fprintf(g, "static void deep_%s(int n, int depth) {\nint y, pair[2] = {0};\nif (depth) deep_%[1]s(%s, depth - 1);\n%s}\n", name, computed(), g.use("n"))
	return fmt.Sprintf("deep_%s(1, 2);\n", name)
}

// initialise returns statements that write some of an array, in a loop or by a callee, and then read it.
func (g *generator) initialise(name string) string {
	fmt.Fprintf(g, "static int fill_%s(int *out, int n%s\n", name, g.pick(
		", ...) { *out = 1; out[1] = 1; return 0; }", ", ...) { if (n) return 1; *out = out[1] = 1; return 0; }",
		", ...) { out[1] = 1; return 0; }", ", ...) { if (n) return 0; *out = 1; out[1] = 1; return 0; }",
		") { if (n) return fill_"+name+"(out, n - 1); *out = 1; return 0; }", ", ...) { *(char *)out = 1; return 0; }",
	))
	writes := g.with("fill_"+name,
		"@(a, i);", "if (@(a, i)) return 0;", "if (!@(a, i)) return 0;", "@(a + i, 0);", "memset(a, 0, 4 + 4 * i);", "memcpy(a, pair, 8 - 4 * i);",
		"for (int n = 0; n < 2; n++) a[n] = 1;", "for (int n = 0; n <= i; n++) a[n] = 1;", "for (int n = i; n < 2; n++) a[n] = 1;",
		"for (int n = 0; n < 2; n++) if (ANY) a[n] = 1;", "for (int *c = a; c < a + 2; c += 1 + i) *c = 1;", "for (int n = 0; n < i; n++) a[n] = a[1] = 1;",
	)
	spoils := g.pick("", "", "", "memcpy(a + i, junk, 4);", "memcpy(same_unseen(a), junk, 4 + 4 * i);", "*(struct row *)a = *(struct row *)junk;")
	return "struct row { int at[2]; };\nint a[2], junk[2], j = ANY;\n" + g.within(writes) + spoils + g.with(g.pick("0", "1", "j", "j"), "\nif (a[@])\nmarks++;\n")
}

// relate writes a struct of a subject's own, with functions that may or may not keep its members in
// order, and returns statements that rely on that.
func (g *generator) relate(name string) string {
	fmt.Fprint(g, strings.ReplaceAll(fmt.Sprintf(`struct @ { char tag[%d]; int used, room; int (*size)(struct @ *, ...); };
static int room_@(struct @ *s, ...) { return s->room; }
static int used_@(struct @ *s, ...) { return s->used; }
static struct @ *make_@(int n, ...) { struct @ *s = %s; if (!s) abort(); s->size = room_@; %s return s; }
static void change_@(struct @ *s, int n, ...) { %s }
static void use_@(struct @ *s, int n, ...) {
int y, pair[2] = {0};
%s
%s}
`, 4+4*g.IntN(40), g.pick("calloc(1, sizeof *s)", "malloc(sizeof *s)"),
		g.pick("s->used = 0, s->room = 1;", "s->used = 0, s->room = 1;", "s->used = n, s->room = 1;", "s->used = 0, s->room = n;"),
		g.pick("if (s->used < s->room) s->used++;", "s->room = 2;", "s->room = n;", "s->used++, s->room++;", "clear(&s->room);", "s->size = used_@;",
			"s->room = 0, s->room = 1 + room_@(s);", "if (n) memset(s, 0, sizeof *s), s->size = room_@;", "s->tag[n] = 0;", "((char *)s)[sizeof s->tag + 4] = 0;"),
		g.pick("", "", "s->room = 1; change_@(s, n);"),
		g.use(g.pick("s->room", "s->room", "s->used <= s->room", "s->size(s)"))), "@", "of_"+name))
	return strings.ReplaceAll("struct @ *s = make_@(i);\n"+g.within("change_@(s, ANY);")+"use_@(s, ANY);\nfree(s);\n", "@", "of_"+name)
}

// subject writes a function that drive calls, and a static one that only it calls.
func (g *generator) subject(name string) {
	var body string
	switch g.IntN(22) {
	case 0, 1, 2:
		body = g.writeOutOfSight()
	case 3:
		body = g.pick(g.count(), g.enterTwice(), g.dereferenceTested(), g.dereferenceTested())
	case 4, 17:
		body = g.freeThroughAlias()
	case 5:
		body = g.lose()
	case 6:
		fmt.Fprintf(g, "static void under_%s(int n) {\nint y, pair[2] = {0};\n%s}\n", name, g.use("n"))
		body = g.with("under_"+name, "@(1);\n@(i);\n", "@(i);\n@(1);\n", "@(1);\n@(2);\n", "for (int n = 1; n >= 0; n--) @(n);\n")
	case 7, 8, 9:
		body = g.summarise(name)
	case 10, 11, 12:
		body = g.initialise(name)
	case 13, 14, 15, 16:
		body = g.relate(name)
	default:
		body = g.writeThroughAlias()
	}
	fmt.Fprintf(g, `%sint %s(int *p, int *q, struct box *b, int i) {
int x = 1, y = 1, k = 1, spare = 1, pair[2] = {1, 1}, *r = &spare, *slots[2] = {r, r};
uintptr_t word = (uintptr_t)r + i;
struct box own = {1, r, {1, 1}};
struct cursor cursor = {0};
union { int whole; char bytes[4]; } u = {1};
int *heap = new_cell();
if (!heap) return 0;
*heap = 1;
%sfree(heap);
return 0;
}
`, g.pick("", "static "), name, body)
}

// generate returns a program, and the part of it that is a library with no main.
func generate(seed uint64, subjects int) (program, library string) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), hasSignals: seed%5 == 4, hasJumps: seed%3 != 0, displacesNull: seed%4 >= 2}
	g.WriteString(prelude)
	for i := range subjects {
		g.subject(fmt.Sprint("subject", i))
	}
	g.WriteString(`static int call(int which) {
int a = 1, c = 1, *p = ANY ? &a : &addressed;
struct box b = {1, &c, {1, 1}};
int *q = ANY ? p : ANY ? &b.n : &shared;
hidden = shared = addressed = indexed[0] = indexed[1] = 1, kept = &c;
switch (which) {
`)
	for i := range subjects {
		fmt.Fprintf(g, "case %d: return subject%[1]d(p, q, &b, ANY);\n", i)
	}
	g.WriteString("}\nreturn 0;\n}\nint drive(int which) {\n")
	if g.hasSignals {
		g.WriteString("signal(SIGUSR1, handle);\n")
	}
	if g.hasJumps {
		g.WriteString("if (setjmp(outermost)) return 0;\n")
	}
	g.WriteString("return call(which);\n}\n")
	return g.String() + "int main(void) { return drive(__VERIFIER_nondet_int()); }\n", g.String()
}
