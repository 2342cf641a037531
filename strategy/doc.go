// Package strategy builds strategies out of others. The orders themselves are in
// the packages below it: forward, sdse and ccbse.
//
// A strategy changes only the order in which paths are explored, and so how soon a
// verdict comes. It cannot change the verdict.
//
// To write one, implement [symbolic.Strategy] and [symbolic.Searcher]. It then
// combines with all of these.
package strategy
