package sarif

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// URI returns that of a file, whose name may be Windows's.
func URI(file string) string {
	uri := url.URL{Path: strings.ReplaceAll(file, `\`, "/")}
	if len(uri.Path) > 2 && uri.Path[1:3] == ":/" {
		uri.Path = "/" + uri.Path
	}
	if strings.HasPrefix(uri.Path, "/") {
		uri.Scheme = "file"
	}
	return uri.String()
}

// Reference is a URI, which may be relative to one of a run's originalUriBaseIds.
type Reference struct{ URI, URIBaseID string }

var (
	absoluteURI = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(/|[A-Za-z][\w+.-]*:)`) })
	fileScheme  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:file):(?://(?:localhost)?)?(?:/([A-Za-z]:))?`) })
)

// File returns the name of the file that r stands for.
func (r Reference) File(bases map[string]Reference) string {
	uri := r.URI
	for range len(bases) { // bases may chain, and a bad report's may cycle
		base, known := bases[r.URIBaseID]
		if !known || absoluteURI().MatchString(uri) {
			break
		}
		if r = base; base.URI != "" {
			uri = strings.TrimSuffix(base.URI, "/") + "/" + uri
		}
	}
	if plain, err := url.PathUnescape(uri); err == nil {
		uri = strings.ToValidUTF8(plain, "?")
	}
	return fileScheme().ReplaceAllString(uri, "$1")
}

// Escape keeps the braces of a message from being read as placeholders.
func Escape(text string) string { return doubledBraces.Replace(text) }

var doubledBraces = strings.NewReplacer("{", "{{", "}", "}}")
