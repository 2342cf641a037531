// Package report presents results: as text for people, as JSON, and as the data of an
// HTML page, which package page lays out.
package report
