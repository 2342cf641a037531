package budget

// Account holds one technique to a share of the search's own work, plus the work that
// the technique has saved.
type Account struct {
	prover           *Prover
	Balance, Opening int64
	share            int64 // of the search's own work, in units of 1/wholeShare
	counted          int64 // the own work that has been credited
}

// WholeShare is the share that equals the search's own work.
const WholeShare = 16

// OpeningBalance is what a technique may spend before it has earned anything.
const OpeningBalance = 2_000_000

// NewAccount opens an account that earns share/[WholeShare] of the search's own work.
func NewAccount(prover *Prover, opening, share int64) Account {
	return Account{prover: prover, Balance: opening, Opening: opening, share: share}
}

// Has reports whether the balance, with what has been earned, comes to amount.
func (a *Account) Has(amount int64) bool {
	if a.Balance < amount {
		work := a.prover.OwnWork()
		a.Balance += (work - a.counted) * a.share / WholeShare
		a.counted = work
	}
	return a.Balance >= amount
}
