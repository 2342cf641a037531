package main

import (
	"encoding/pem"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.temporal.io/api/enums/v1"

	"github.com/lutra/lutra/internal/command"
	"github.com/lutra/lutra/symbolic"
	"github.com/lutra/lutra/triage"
)

// small has one input at most for each fault, so that every run gives the same witness. Its
// report is not in the order of the code.
var small = map[string]string{
	"a.c": `#include <lutra.h>
int half(int n) { return 8 / (n | 1); }
int main(void) {
  unsigned char n;
  lutra_symbolic(&n, sizeof n, "n");
  int unused = half(n);
  return 9 / (n - 42);
}
`,
	"r.txt": `a.c:7: warning: Division by zero
absent.c:1: warning: Division by zero
a.c:6: warning: Value stored to 'unused' is never read [deadcode.DeadStores]
a.c:2: warning: Division by zero
a.c:7: warning: Division by zero
`,
}

const smallOutcomes = "confirmed undecided no-claim refuted confirmed"

func with(files map[string]string, name, text string) map[string]string {
	files = maps.Clone(files)
	files[name] = text
	return files
}

func TestWithOneServer(t *testing.T) {
	s := newServer(t)
	for name, test := range map[string]func(*testing.T, *server, string){
		"same-as-local": testSameAsLocal, "refusal": testRefusal, "large-witness": testLargeWitness,
		"no-worker": testNoWorker, "bad-option": testBadOption, "tls": testTLSAndKey, "cache": testCache,
	} {
		t.Run(name, func(t *testing.T) { test(t, s, "--queue="+name) })
	}
}

// The worker's checkout lies elsewhere, and both name their files by absolute paths.
func testSameAsLocal(t *testing.T, s *server, queue string) {
	here, there := checkout(t, small), checkout(t, small)
	worker := s.run(t, there, "work", queue, filepath.Join(there, "a.c"))
	counter := connection{s.client, strings.TrimPrefix(queue, "--queue=")}
	eventually(t, "the worker", func() bool { return counter.countWorkers(t.Context()) == 1 })
	args := []string{"triage", "-r", "r.txt", filepath.Join(here, "a.c"), "--timeout=0", "--sarif=out.sarif", "--html=out.html", "--out=out"}
	counts := regexp.MustCompile(`(?s)"stats": \{.*?\n  \}|\([^()]* paths?,[^()]*\)|"progress":\[.*?\]`)
	outputs := func(p *process) map[string]string {
		all := map[string]string{"status": fmt.Sprint(p.status()), "stdout": p.stdout(), "stderr": p.stderr()}
		for _, name := range []string{"out.sarif", "out.html", "out/report.json"} {
			all[name] = readFile(t, here, name)
			must(t, os.Remove(filepath.Join(here, name)))
		}
		must(t, os.RemoveAll(filepath.Join(here, "out")))
		for name, text := range all {
			all[name] = counts.ReplaceAllString(text, "")
		}
		return all
	}
	want := outputs(startTool(t, command.Lutra, here, nil, args...))
	for range 2 { // the second is a job of its own
		if diff := cmp.Diff(want, outputs(s.run(t, here, append(args, queue)...))); diff != "" || want["status"] != "1" {
			t.Errorf("(-lutra +lutra-temporal)\n%s", diff)
		}
	}
	if status := worker.stop(os.Interrupt); status != 0 {
		t.Errorf("the worker's status is %d", status)
	}
}

func testRefusal(t *testing.T, s *server, queue string) {
	here := checkout(t, small)
	coordinator := s.run(t, here, "triage", queue, "-r", "r.txt", "a.c", "--timeout=0", "--json").says("no worker")
	edited := checkout(t, with(small, "a.c", strings.Replace(small["a.c"], "n | 1", "n | 0", 1)))
	for _, c := range []struct {
		dir, flag, why string
	}{
		{edited, "-q", "it has other sources: a.c has another text"},
		{here, "--loop-bound=3", "it was given another --loop-bound"},
		{here, "--data-model=ILP32", "its files make another program"},
	} {
		if status := s.run(t, c.dir, "work", queue, "a.c", c.flag).says(c.why).status(); status != 2 {
			t.Errorf("%s: the worker's status is %d", c.why, status)
		}
		coordinator.says(c.why)
	}
	s.run(t, here, "work", queue, "a.c")
	if got := outcomes(coordinator.findings()); got != smallOutcomes {
		t.Errorf("got %s, want %s", got, smallOutcomes)
	}
}

// The witness has a file that no compression brings within a payload.
func testLargeWitness(t *testing.T, s *server, queue string) {
	data := make([]byte, 2_200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // which never fails
	here := checkout(t, map[string]string{
		"a.c":   fmt.Sprintf("#include <stdio.h>\nint main(void) { return 1 / (getc(fopen(\"in\", \"r\")) - %d); }\n", data[0]),
		"r.txt": "a.c:2: warning: Division by zero\n", "data": string(data),
	})
	s.run(t, here, "work", queue, "a.c", "--file=in=data")
	f := s.run(t, here, "triage", queue, "-r", "r.txt", "a.c", "--file=in=data", "--timeout=0", "--json").findings()
	if w := f.Results[0].Witness; w == nil || len(w.Files) != 1 || string(w.Files[0].Bytes) != string(data) {
		t.Errorf("the warning is %s, and its witness lacks the file", outcomes(f))
	}
}

func testCache(t *testing.T, s *server, queue string) {
	here := checkout(t, small)
	s.run(t, here, "work", queue, "a.c")
	for _, want := range []triage.Reuse{"", triage.RerunWitness} {
		f := s.run(t, here, "triage", queue, "-r", "r.txt", "a.c", "--timeout=0", "--json", "--cache=cache").findings()
		if outcomes(f) != smallOutcomes || f.Results[0].Reused != want {
			t.Errorf("got %s, with the reuse %q; want %q", outcomes(f), f.Results[0].Reused, want)
		}
	}
}

func testNoWorker(t *testing.T, s *server, queue string) {
	here := checkout(t, small)
	p := s.run(t, here, "triage", queue, "-r", "r.txt", "a.c", "--timeout=3s", "--json")
	if status := p.status(); status != 3 || !strings.Contains(p.stdout(), `"reason": "timeout"`) {
		t.Errorf("got status %d and %s", status, p.stdout())
	}
	if status := s.run(t, here, "work", "--queue=empty", "a.c", "--idle=0.1s").says("ready").status(); status != 0 {
		t.Errorf("an idle worker's status is %d", status)
	}
}

func testBadOption(t *testing.T, s *server, queue string) {
	here := checkout(t, small)
	s.run(t, here, "work", queue, "a.c", "--sym-file=in:99999999")
	args := []string{"triage", "-r", "r.txt", "a.c", "--sym-file=in:99999999", "--timeout=0"}
	local := startTool(t, command.Lutra, here, nil, args...)
	status, lines := local.status(), strings.Split(strings.TrimSpace(local.stderr()), "lutra: ")
	if got := s.run(t, here, append(args, queue)...).says(lines[len(lines)-1]).status(); got != status || status != 2 {
		t.Errorf("got status %d, and lutra gives %d", got, status)
	}
}

// A proxy stands for a server that wants both.
func testTLSAndKey(t *testing.T, s *server, queue string) {
	const key = "the-right-key"
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address()})
	transport := &http.Transport{Protocols: new(http.Protocols)}
	transport.Protocols.SetUnencryptedHTTP2(true)
	proxy.Transport = transport
	var requests atomic.Int64
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1); r.Header.Get("Authorization") != "Bearer "+key {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	front.EnableHTTP2 = true
	front.StartTLS()
	t.Cleanup(front.Close)
	here := checkout(t, with(small, "ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}))))
	address, trust := "TEMPORAL_ADDRESS="+front.Listener.Addr().String(), "TEMPORAL_TLS_SERVER_CA_CERT_PATH=ca.pem"
	judge := func(env ...string) *process {
		return startTool(t, tool, here, env, "triage", queue, "-r", "r.txt", "a.c", "--timeout=0", "--json")
	}

	if status := judge(address, "TEMPORAL_API_KEY="+key).says("certificate").status(); status != 2 || requests.Load() > 0 {
		t.Errorf("with a server that is not trusted: got status %d, after %d requests", status, requests.Load())
	}
	if p := judge(address, trust, "TEMPORAL_API_KEY=another-key").says("401"); p.status() != 2 || strings.Contains(p.stderr(), "another-key") {
		t.Errorf("with a wrong key: got status %d and %q", p.status(), p.stderr())
	}
	env := []string{address, trust, "TEMPORAL_API_KEY=" + key}
	startTool(t, tool, here, slices.Clone(env), "work", queue, "a.c")
	if got := outcomes(judge(env...).findings()); got != smallOutcomes {
		t.Errorf("got %s, want %s", got, smallOutcomes)
	}
}

// No search decides the last warning, so that the job goes on until it is stopped.
func TestNoVerdictIsLost(t *testing.T) {
	s := newServer(t)
	files := with(small, "a.c", strings.Replace(small["a.c"], "  return 9 / (n - 42);\n", `  unused = 9 / (n - 42);
  unsigned long hash = 1;
  for (unsigned long i = 1; i; i++) hash = hash * 6364136223846793005 + i;
  return 9 / (hash - 7);
`, 1))
	here := checkout(t, with(files, "r.txt", small["r.txt"]+"a.c:10: warning: Division by zero\n"))
	const want = smallOutcomes + " undecided"
	judge := func(resume string) *process {
		p := s.run(t, here, "triage", "-r", "r.txt", "a.c", "--timeout=0", "--json", "--resume", resume)
		eventually(t, "the verdicts in "+resume, func() bool {
			data, _ := os.ReadFile(filepath.Join(here, resume))
			f, err := triage.ParseFindings(data)
			return p.hasEnded() || err == nil && outcomes(f) == want
		})
		return p
	}
	interrupt := func(p *process) {
		t.Helper()
		status, f := p.stop(os.Interrupt), p.findings()
		if last := f.Results[len(f.Results)-1]; status != 1 || outcomes(f) != want || last.Reason != symbolic.Interrupted {
			t.Errorf("got status %d, %s, and the reason %s", status, outcomes(f), last.Reason)
		}
	}

	first := s.run(t, here, "work", "a.c").says("ready")
	coordinator := judge("first.json")
	first.stop(os.Kill)
	s.stop(os.Kill)
	s.start(t)
	second := s.run(t, here, "work", "a.c").says("left 1 open")
	interrupt(coordinator)
	second.stop(os.Interrupt)
	// With no worker, these verdicts can only be the job's that was left running.
	interrupt(judge("second.json"))
}

func TestTenThousandWarnings(t *testing.T) {
	s := newServer(t)
	const count, functions = 10_000, 250
	var code, report strings.Builder
	noise := rand.New(rand.NewPCG(1, 1))
	for i := range functions {
		fmt.Fprintf(&code, "unsigned f%d(unsigned n) { return 9 / (n | 1); }\n", i)
	}
	for i := range count {
		fmt.Fprintf(&report, "a.c:%d: warning: Division by zero\na.c:%[1]d: note: %x %x %x %x\n", i%functions+1, noise.Uint64(), noise.Uint64(), noise.Uint64(), noise.Uint64())
	}
	here := checkout(t, map[string]string{"a.c": code.String(), "r.txt": report.String()})
	s.run(t, here, "work", "a.c")
	s.run(t, here, "work", "a.c")
	p := s.run(t, here, "triage", "-r", "r.txt", "a.c", "--timeout=0", "--json", "--max-events=30")
	if f := p.findings(); p.status() != 0 || f.CountOutcome(triage.Refuted) != count {
		t.Errorf("got status %d, with %d refuted", p.status(), f.CountOutcome(triage.Refuted))
	}
	runs := s.runs(t)
	first, err := decode[job](runs[0][0].GetWorkflowExecutionStartedEventAttributes().GetInput())
	must(t, err)
	last := runs[len(runs)-1]
	if end := last[len(last)-1].GetEventType(); len(runs) < 2 || len(first.Assignment.Parts) < 2 || end != enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED {
		t.Errorf("the job has %d runs and %d parts, and ends with %s", len(runs), len(first.Assignment.Parts), end)
	}
	t.Logf("%d runs, with %d events", len(runs), len(slices.Concat(runs...)))
}
