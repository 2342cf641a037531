package command

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/internal/output"
	"github.com/lutra/lutra/report"
	"github.com/lutra/lutra/triage"
)

// resumeFile is the file of --resume, or "" if there is none.
type resumeFile string

// lock keeps other processes from the file until release is called. The lock is on a second
// file, since each save replaces the first. The system drops it if the process is killed.
func (r resumeFile) lock() (release func(), err error) {
	if r == "" {
		return func() {}, nil
	}
	path := string(r)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	lock := flock.New(path+".lock", flock.SetPermissions(0o666))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("%s cannot be locked: %w", r, err)
	}
	// The last holder may have removed the lock's file between its opening and its locking here.
	held, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	if !locked || !os.SameFile(held, named) {
		_ = lock.Close()
		return nil, fmt.Errorf("%s is in use by another run of triage; wait for that, or give each run its own file", r)
	}
	return func() {
		if held.Size() == 0 { // or else it is someone's file that has that name
			_ = os.Remove(lock.Path())
		}
		_ = lock.Close()
	}, nil
}

// read returns nil if the file is missing or empty.
func (r resumeFile) read() (*triage.Findings, error) {
	if info, err := os.Stat(string(r)); r == "" || errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil, nil
	}
	return readFindings(string(r))
}

// save replaces the file in one step, so that a run that is killed leaves a whole one.
func (r resumeFile) save(f *triage.Findings) error {
	if r == "" {
		return nil
	}
	d := report.Triage(nil, lutra.Options{}, nil, f)
	d.Reword = cmdline.Reword
	return output.Save(string(r), d.WriteJSON)
}

func readFindings(path string) (*triage.Findings, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	found, err := triage.ParseFindings(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return found, nil
}
