// Package domain holds abstract values over machine words, all exact under wrap-around:
// sets of values ([Ranges]), linear forms ([Linear]) and affine relations ([Affine]).
// Package valueset has persistent sets, for the large ones that a path updates at each branch.
package domain
