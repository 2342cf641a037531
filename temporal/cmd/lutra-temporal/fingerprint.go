package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lutra/lutra"
	"github.com/lutra/lutra/internal/cmdline"
	"github.com/lutra/lutra/triage"
)

// fingerprint is what a worker must have in common with its coordinator. Digest covers the
// code. Files are there to say how two differ, and to relate their names.
type fingerprint struct {
	Revision int
	Digest   string
	Files    []sourceFile
	Settings []cmdline.Setting
}

type sourceFile struct {
	Name string
	Sum  [sha256.Size]byte
}

// fingerprintOf takes the digest from any findings on the build.
func fingerprintOf(build *lutra.Build, flags *cmdline.Search, findings *triage.Findings) fingerprint {
	f := fingerprint{Revision: findings.Revision, Digest: findings.Program, Settings: flags.Settings()}
	listed := map[string]bool{}
	for _, p := range build.Products {
		for _, file := range p.IR().Files {
			if !listed[file.Name] {
				listed[file.Name], f.Files = true, append(f.Files, sourceFile{file.Name, sha256.Sum256([]byte(file.Text))})
			}
		}
	}
	return f
}

// difference says how a worker's fingerprint differs from the job's. It is empty if they agree.
func (f fingerprint) difference(job fingerprint) string {
	if f.Revision != job.Revision || len(f.Settings) != len(job.Settings) {
		return "it is of another release of Lutra"
	}
	if files := f.otherFiles(job); files != "" {
		return "it has other sources: " + files
	}
	var flags []string
	for i, s := range f.Settings {
		if s != job.Settings[i] {
			flags = append(flags, s.Flags)
		}
	}
	if len(flags) > 0 {
		return "it was given another " + strings.Join(flags, " and another ")
	}
	if f.Digest != job.Digest {
		return fmt.Sprintf("its files make another program, with the digest %s and not %s; check the macros, the headers, the machine, --api and the release of Lutra", f.Digest, job.Digest)
	}
	for i, file := range f.Files {
		if theirs := job.Files[i].Name; file.Name != theirs && !filepath.IsAbs(file.Name) {
			return fmt.Sprintf("it was given %s as %s; name the files in the same way", theirs, file.Name)
		}
	}
	return ""
}

// otherFiles compares files by their last names, since a checkout may lie anywhere.
func (f fingerprint) otherFiles(job fingerprint) string {
	portable := func(file sourceFile) sourceFile { return sourceFile{filepath.Base(file.Name), file.Sum} }
	if slices.EqualFunc(f.Files, job.Files, func(a, b sourceFile) bool { return portable(a) == portable(b) }) {
		return ""
	}
	var notes []string
	compare := func(these, those []sourceFile, ifChanged, ifAbsent string) {
		same, named := map[sourceFile]bool{}, map[string]bool{}
		for _, file := range those {
			same[portable(file)], named[portable(file).Name] = true, true
		}
		for _, file := range these {
			if !named[portable(file).Name] {
				notes = append(notes, file.Name+ifAbsent)
			} else if !same[portable(file)] && ifChanged != "" {
				notes = append(notes, file.Name+ifChanged)
			}
		}
	}
	compare(f.Files, job.Files, " has another text", " is not in the job's program")
	compare(job.Files, f.Files, "", " is missing")
	const most = 5
	if len(notes) > most {
		notes = append(notes[:most], fmt.Sprintf("and %d more", len(notes)-most))
	}
	if len(notes) == 0 {
		return "they are in another order or number"
	}
	return strings.Join(notes, ", ")
}

// renamer turns the absolute names of a worker's files into the job's, in JSON. The two must agree.
func (f fingerprint) renamer(job fingerprint) *strings.Replacer {
	inJSON := func(name string) string {
		quoted, _ := json.Marshal(name) // a string always can be
		return string(quoted[1 : len(quoted)-1])
	}
	var pairs []string
	for i, file := range f.Files {
		if theirs := job.Files[i].Name; file.Name != theirs {
			pairs = append(pairs, inJSON(file.Name), inJSON(theirs))
		}
	}
	return strings.NewReplacer(pairs...)
}
