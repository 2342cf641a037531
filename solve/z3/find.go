package z3

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
)

// libraryNames returns what to ask the system's loader for, in order. Z3's own builds put
// the whole version in the name, as in libz3.so.5.1, and the loader matches no patterns.
// So folders are listed: first the user's, which must win whatever the system has.
func libraryNames() []string {
	if runtime.GOOS == "darwin" {
		folders := append(filepath.SplitList(os.Getenv("DYLD_LIBRARY_PATH")), "/opt/homebrew/lib", "/usr/local/lib")
		return append(librariesIn(folders), "libz3.dylib")
	}
	multiarch := map[string]string{"amd64": "/usr/lib/x86_64-linux-gnu", "arm64": "/usr/lib/aarch64-linux-gnu"}[runtime.GOARCH]
	return slices.Concat(
		librariesIn(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))),
		[]string{"libz3.so.4", "libz3.so"},
		librariesIn([]string{"/usr/local/lib", "/usr/local/lib64", multiarch, "/usr/lib64", "/usr/lib"}))
}

// librariesIn returns the paths of Z3's library in each folder, the newest version first.
func librariesIn(folders []string) (paths []string) {
	isLibrary := regexp.MustCompile(`^libz3(\.so(\.\d+)*|(\.\d+)*\.dylib)$`)
	number := regexp.MustCompile(`\.\d+`)
	version := func(name string) (parts []int) {
		for _, text := range number.FindAllString(name, -1) {
			part, _ := strconv.Atoi(text[1:])
			parts = append(parts, part)
		}
		return parts
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // as for the loader, a folder need not exist
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !isLibrary.MatchString(e.Name()) })
		slices.SortFunc(entries, func(a, b os.DirEntry) int { return slices.Compare(version(b.Name()), version(a.Name())) })
		for _, entry := range entries {
			// Join would make "./libz3.so" a bare name, for which the loader searches.
			paths = append(paths, folder+string(filepath.Separator)+entry.Name())
		}
	}
	return paths
}
