package cfront

import (
	"fmt"

	"github.com/lutra/lutra/icfg"
)

// hideAllButAPI applies Config.API to the libraries, each of which then has callers outside the build.
func (b *build) hideAllButAPI() error {
	if len(b.config.API) == 0 {
		return nil
	}
	declared := map[string]bool{}
	for _, header := range b.config.API {
		u, err := b.userUnit(Unit{Path: header, Stub: true}) // for the flags of the build
		if err != nil {
			return err
		}
		for _, d := range u.syntax.Decls {
			declared[d.Name], declared[d.AsmName] = true, true
		}
		for _, name := range u.syntax.Dropped {
			declared[name] = true
		}
	}
	hasAPI := false
	for i, p := range b.products {
		if p.Name != "" {
			continue
		}
		b.products[i].Private = false
		for _, f := range p.IR.UserFunctions() {
			if !f.Internal && !f.IsExternal() {
				f.Hidden = !declared[f.Name]
				hasAPI = hasAPI || !f.Hidden
			}
		}
		for _, s := range p.IR.Sites {
			if s.Name != "" && s.Storage == icfg.Static && !s.Model && !s.Internal && !s.Undefined {
				s.Hidden = !declared[s.Name]
			}
		}
	}
	if !hasAPI {
		return fmt.Errorf("%s declares no function that a unit without a main defines", b.config.API[0])
	}
	return nil
}
