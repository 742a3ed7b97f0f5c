package masks

// Implied rules, such as innies and outies, cut the search of one puzzle tenfold and
// only slow that of the next. So a search starts with many, and rests those that
// seldom have news. That is safe, as the stated rules alone decide what is a solution.

const (
	// Rules are reviewed after this many dead ends, and all are recalled after that many.
	reviewEvery, recallEvery = 256, 8192
	// A rule may spend worth for each gain, once it has had a trial.
	worth, trial = 1000, 4 * worth
	// maxCharge is the most that one run counts for. A long sum is dear, but so is the
	// search that it saves.
	maxCharge = 24
	// failureGain is what a dead end counts for, where narrowing a variable counts for 1.
	failureGain = 4
)

// effort is what a rule has cost, and how often it has had news.
type effort struct{ work, gains int64 }

func (s *Search) review() {
	if s.deadEnds%recallEvery == 0 {
		clear(s.resting)
		return
	}
	for id, record := range s.records {
		if s.rules[id].implied && record.work > max(trial, worth*record.gains) {
			s.resting.add(id)
			s.records[id] = effort{}
		}
	}
}
