package main

import (
	"fmt"
	"math"
	"slices"
)

// sample is one figure from each run, +Inf for a run that missed its target.
type sample []float64

// quantile returns a run's own figure, by the nearest rank, so that it is finite
// whenever enough runs are.
func (s sample) quantile(q float64) float64 {
	sorted := slices.Sorted(slices.Values(s))
	return sorted[max(int(math.Ceil(q*float64(len(s))))-1, 0)]
}

func (s sample) median() float64 { return s.quantile(0.5) }

// spread is the semi-interquartile range.
func (s sample) spread() float64 {
	upper := s.quantile(0.75)
	if math.IsInf(upper, 1) {
		return upper
	}
	return (upper - s.quantile(0.25)) / 2
}

// outliers counts the runs more than three spreads outside the quartiles.
func (s sample) outliers() int {
	margin := 3 * s.spread()
	low, high := s.quantile(0.25)-margin, s.quantile(0.75)+margin
	return len(slices.DeleteFunc(slices.Clone(s), func(x float64) bool { return !(x < low || x > high) }))
}

// String has the form of the paper's table 1: "median ±spread (outliers)".
func (s sample) String() string {
	if len(s) == 0 {
		return ""
	}
	if math.IsInf(s.median(), 1) {
		return "∞"
	}
	text := figure(s.median()) + " ±" + figure(s.spread())
	if n := s.outliers(); n > 0 {
		text += fmt.Sprintf(" (%d)", n)
	}
	return text
}

// figure prints about three digits, and no exponent.
func figure(x float64) string {
	switch {
	case math.IsInf(x, 1):
		return "∞"
	case x >= 100 || x == 0:
		return fmt.Sprintf("%.0f", x)
	case x >= 10:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

func geometricMean(xs []float64) float64 {
	logs := 0.0
	for _, x := range xs {
		logs += math.Log(x)
	}
	return math.Exp(logs / float64(len(xs)))
}
