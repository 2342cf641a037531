package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/lutra/lutra/internal/command"
	"github.com/lutra/lutra/triage"
)

// asTool, in the environment, makes the test binary the tool of that name.
const asTool = "LUTRA_TEST_AS_TOOL"

func TestMain(m *testing.M) {
	for _, t := range []command.Tool{tool, command.Lutra} {
		if os.Getenv(asTool) == t.Name {
			t.Main()
		}
	}
	os.Exit(m.Run())
}

// process is a child whose output can be read while it runs.
type process struct {
	*exec.Cmd
	t     *testing.T
	files string
	ended chan struct{}
}

// start runs a program with none of this machine's settings for Temporal.
func start(t *testing.T, dir string, env []string, name string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), name, args...), t: t, files: t.TempDir(), ended: make(chan struct{})}
	p.Dir, p.Env = dir, slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "TEMPORAL_") })
	p.Env = append(append(p.Env, "TEMPORAL_CONFIG_FILE="+filepath.Join(p.files, "absent")), env...)
	create := func(name string) *os.File {
		f, err := os.Create(filepath.Join(p.files, name))
		must(t, err)
		t.Cleanup(func() { must(t, f.Close()) })
		return f
	}
	p.Stdout, p.Stderr = create("stdout"), create("stderr")
	must(t, p.Start())
	go func() {
		_ = p.Wait() // see status
		close(p.ended)
	}()
	t.Cleanup(func() {
		if <-p.ended; t.Failed() {
			t.Logf("%v: %s\n%.3000s", args, p.ProcessState, p.stderr())
		}
	})
	return p
}

func (p *process) stdout() string { return readFile(p.t, p.files, "stdout") }
func (p *process) stderr() string { return readFile(p.t, p.files, "stderr") }

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// status waits for the process to end.
func (p *process) status() int {
	p.t.Helper()
	eventually(p.t, fmt.Sprint("the end of ", p.Args[1:]), p.hasEnded)
	return p.ProcessState.ExitCode()
}

func (p *process) stop(signal os.Signal) (status int) {
	p.t.Helper()
	must(p.t, p.Process.Signal(signal))
	return p.status()
}

// says waits for some text on the standard error.
func (p *process) says(text string) *process {
	p.t.Helper()
	eventually(p.t, text, func() bool { return p.hasEnded() || strings.Contains(p.stderr(), text) })
	if !strings.Contains(p.stderr(), text) {
		p.t.Fatalf("%v has not said %q", p.Args[1:], text)
	}
	return p
}

func (p *process) findings() *triage.Findings {
	p.t.Helper()
	p.status()
	f, err := triage.ParseFindings([]byte(p.stdout()))
	must(p.t, err)
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually has a limit only so that a test which hangs says where.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(began) > 6*time.Minute {
			t.Fatal("waited in vain for " + what)
		}
	}
}

func readFile(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(data)
}

// checkout returns a new folder that has some files.
func checkout(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

// server is a real one, on the loopback interface. What its documentation gives as the sizes
// to warn of are errors here.
type server struct {
	*process
	client        client.Client
	port, storage string
}

func newServer(t *testing.T) *server {
	t.Helper()
	if _, err := exec.LookPath("temporal"); testing.Short() || err != nil && os.Getenv("LUTRA_REQUIRE_TOOLS") != "1" {
		t.Skip("runs the temporal command")
	}
	t.Parallel()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	s := &server{port: strconv.Itoa(free.Addr().(*net.TCPAddr).Port), storage: t.TempDir()}
	must(t, free.Close())
	s.client, err = client.NewLazyClient(client.Options{HostPort: s.address(), Logger: newLogger(t.Output())})
	must(t, err)
	t.Cleanup(s.client.Close)
	s.start(t)
	return s
}

func (s *server) address() string { return "127.0.0.1:" + s.port }

func (s *server) start(t *testing.T) {
	t.Helper()
	args := []string{"server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", s.port, "--db-filename", "db", "--sqlite-pragma", "synchronous=off"}
	for _, setting := range []string{
		"frontend.enableServerVersionCheck=false",
		"limit.blobSize.error=256000", "limit.blobSize.warn=256000", "limit.historyCount.error=10240", "limit.historySize.error=10000000",
	} {
		args = append(args, "--dynamic-config-value", setting)
	}
	s.process = start(t, s.storage, nil, "temporal", args...)
	eventually(t, "the server", func() bool { return s.hasEnded() || strings.Contains(s.stdout(), s.port) })
	if s.hasEnded() {
		t.Fatal("the server has ended")
	}
}

// run starts a command of the tool, in a folder.
func (s *server) run(t *testing.T, dir string, args ...string) *process {
	t.Helper()
	return startTool(t, tool, dir, []string{"TEMPORAL_ADDRESS=" + s.address()}, args...)
}

func startTool(t *testing.T, which command.Tool, dir string, env []string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	return start(t, dir, append(env, asTool+"="+which.Name), self, args...)
}

// runs returns the history of each run of the jobs, once there is one.
func (s *server) runs(t *testing.T) (all [][]*history.HistoryEvent) {
	t.Helper()
	var id string
	eventually(t, "a job", func() bool {
		list, _ := s.client.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{Query: "WorkflowType = '" + triageWorkflow + "'"})
		for _, e := range list.GetExecutions() {
			id = e.GetExecution().GetWorkflowId()
		}
		return id != ""
	})
	described, err := s.client.DescribeWorkflow(t.Context(), id, "")
	must(t, err)
	for run := described.RawResponse.GetWorkflowExecutionInfo().GetFirstRunId(); run != ""; {
		events := s.history(t.Context(), t, id, run)
		all, run = append(all, events), events[len(events)-1].GetWorkflowExecutionContinuedAsNewEventAttributes().GetNewExecutionRunId()
	}
	return all
}

func (s *server) history(ctx context.Context, t *testing.T, id, run string) (all []*history.HistoryEvent) {
	t.Helper()
	for events := s.client.GetWorkflowHistory(ctx, id, run, false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		event, err := events.Next()
		must(t, err)
		all = append(all, event)
	}
	return all
}

func outcomes(f *triage.Findings) string {
	var all []string
	for _, r := range f.Results {
		all = append(all, string(r.Outcome))
	}
	return strings.Join(all, " ")
}
