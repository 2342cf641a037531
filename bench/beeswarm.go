package main

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	panelWidth = 3.6 * vg.Inch
	rowHeight  = 0.36 * vg.Inch
	dotRadius  = vg.Length(1.5)
)

// beeswarm draws a panel for each problem, with a dot for each run.
func (r *results) beeswarm(file string) (err error) {
	width := panelWidth*vg.Length(len(r.problems)) + 2*vg.Inch
	canvas, err := draw.NewFormattedCanvas(width, rowHeight*vg.Length(len(r.contenders)+3), strings.TrimPrefix(filepath.Ext(file), "."))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	var panels []*plot.Plot
	for i, problem := range r.problems {
		panels = append(panels, r.panel(problem, i == 0))
	}
	tiles := draw.Tiles{Rows: 1, Cols: len(panels), PadX: vg.Inch / 4, PadLeft: 6, PadRight: 12, PadTop: 6, PadBottom: 6}
	for i, tile := range plot.Align([][]*plot.Plot{panels}, tiles, draw.New(canvas))[0] {
		panels[i].Draw(tile)
	}
	f, err := os.Create(file)
	if err != nil {
		return err
	}
	_, err = canvas.WriteTo(f)
	return errors.Join(err, f.Close())
}

// panel plots the logarithm of work. The misses stand one decade past the rest.
func (r *results) panel(problem string, labelled bool) *plot.Plot {
	low, high := math.Inf(1), math.Inf(-1)
	for _, contender := range r.contenders {
		for _, work := range r.cells[[2]string{contender, problem}].work {
			if !math.IsInf(work, 1) {
				low, high = min(low, decades(work)), max(high, decades(work))
			}
		}
	}
	if low > high {
		low, high = 0, 0
	}
	low, missed := math.Floor(low), math.Ceil(high)+1

	p := plot.New()
	p.Title.Text, p.X.Label.Text = problem, "work"
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 225}, color.Gray{Y: 225}
	p.Add(grid)
	var xs, ys plot.ConstantTicks
	for x := low; x < missed; x++ {
		xs = append(xs, plot.Tick{Value: x, Label: fmt.Sprintf("1e%.0f", x)})
	}
	for i, contender := range r.contenders {
		s := swarm{y: float64(-i), missed: missed}
		for _, work := range r.cells[[2]string{contender, problem}].work {
			s.xs = append(s.xs, min(decades(work), missed))
		}
		p.Add(s)
		label := " "
		if labelled {
			label = contender
		}
		ys = append(ys, plot.Tick{Value: s.y, Label: label})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = append(xs, plot.Tick{Value: missed, Label: "missed"}), ys
	p.X.Min, p.X.Max = low-0.2, missed+0.3
	p.Y.Min, p.Y.Max = 0.4-float64(len(r.contenders)), 0.6
	return p
}

func decades(thousands float64) float64 { return math.Log10(max(thousands*1000, 1)) }

// swarm is one row of dots, moved aside so that they do not hide each other.
type swarm struct {
	xs        []float64
	y, missed float64
}

// Plot implements plot.Plotter.
func (s swarm) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	var dots []vg.Point
	var widest vg.Length
	xs := slices.Sorted(slices.Values(s.xs))
	for _, x := range xs {
		dot := vg.Point{X: toX(x)}
		overlaps := func(other vg.Point) bool {
			return math.Hypot(float64(other.X-dot.X), float64(other.Y-dot.Y)) < float64(2*dotRadius)
		}
		for slices.ContainsFunc(dots, overlaps) {
			if dot.Y = -dot.Y; dot.Y >= 0 {
				dot.Y += dotRadius
			}
		}
		dots, widest = append(dots, dot), max(widest, dot.Y, -dot.Y)
	}
	// A crowded row is squeezed, so that it stays clear of its neighbours.
	squeeze := min(1, 0.4*rowHeight/max(widest, dotRadius))
	for i, dot := range dots {
		style := draw.GlyphStyle{Color: color.RGBA{R: 31, G: 100, B: 170, A: 255}, Radius: dotRadius, Shape: draw.CircleGlyph{}}
		if xs[i] == s.missed {
			style.Color = color.RGBA{R: 200, G: 70, B: 40, A: 255}
		}
		c.DrawGlyph(style, vg.Point{X: dot.X, Y: toY(s.y) + dot.Y*squeeze})
	}
}
