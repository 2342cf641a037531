package sat

const restartUnit = 100 // conflicts

// restarts schedules restarts by the Luby sequence, computed by reluctant doubling.
type restarts struct {
	u, v      int
	conflicts int // since the last restart
}

func (p *restarts) begin() { *p = restarts{u: 1, v: 1} }

func (p *restarts) restartDue() bool {
	if p.conflicts < p.v*restartUnit {
		return false
	}
	p.conflicts = 0
	if p.u&-p.u == p.v {
		p.u, p.v = p.u+1, 1
	} else {
		p.v *= 2
	}
	return true
}
