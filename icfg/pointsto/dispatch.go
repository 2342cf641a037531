package pointsto

import "github.com/lutra/lutra/icfg"

// Every call through the collapsed node may enter every function in it. To bind each call
// to each function would be quadratic, so all go through one dispatcher: a made-up function
// that passes its parameters on to all of them, and their results back. No precision is lost.

// dispatcherInstance returns the instance of the dispatcher, and makes it on first use.
func (a *analysis) dispatcherInstance() *instance {
	if a.dispatcher != nil {
		return a.dispatcher
	}
	f := newDispatcher(a.program)
	a.dispatcher = &instance{function: f, survey: surveyRegisters(f, false), registers: a.newVariables(len(f.Regs)), result: a.newVariables(1)}
	call := f.Entry()
	a.flow(a.dispatcher.register(call.Succs[0].Dst), a.dispatcher.result)
	a.derive(a.collapsed.id, rule{kind: callRule, caller: a.dispatcher, call: call})
	return a.dispatcher
}

// newDispatcher returns a function that calls its first register with all its parameters,
// as many as any indirect call of p has arguments, and returns the result.
func newDispatcher(p *icfg.Program) *icfg.Function {
	const width = 64
	operands := 1
	for _, n := range p.Nodes {
		if n.Kind == icfg.Call && n.Callee() == nil {
			operands = max(operands, len(n.Args))
		}
	}
	f := &icfg.Function{Varargs: icfg.NoReg, Regs: make([]icfg.Register, operands+1)}
	register := func(r int) icfg.Operand { return icfg.Operand{Kind: icfg.InRegister, Width: width, Reg: icfg.Reg(r)} }
	leave := &icfg.Node{Kind: icfg.Return, Dst: icfg.NoReg, Args: []icfg.Operand{register(operands)}}
	site := &icfg.Node{Kind: icfg.ReturnSite, Dst: icfg.Reg(operands), Succs: []*icfg.Node{leave}}
	call := &icfg.Node{Kind: icfg.Call, Dst: icfg.NoReg, Args: []icfg.Operand{register(0)}, Succs: []*icfg.Node{site}}
	for r := 1; r < operands; r++ {
		call.Args, f.Params = append(call.Args, register(r)), append(f.Params, icfg.Reg(r))
	}
	f.Nodes = []*icfg.Node{call, site, leave}
	return f
}
