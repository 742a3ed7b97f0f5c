package masks

// Implied rules, such as innies and outies, cut the search of one puzzle tenfold and
// only slow that of the next. So a search starts with many, and rests those that
// seldom rule anything out. That is safe, as the stated rules alone decide what is a solution.

const (
	// reviewEvery is the number of dead ends between two looks for rules to rest.
	reviewEvery = 256
	// recallEvery is the number after which all rules get another chance.
	recallEvery = 8192
	// A rule is rested once it has spent trialWork, and more than workPerGain for each gain.
	workPerGain, trialWork = 1000, 4000
	// maxCharge is the most work that one run is charged. A long sum costs more, but it
	// also saves more when it does gain.
	maxCharge = 24
	// failureGain is the gain of a run that finds a dead end. One that narrows a domain gains 1.
	failureGain = 4
)

// effort is what a rule has cost, and what it has gained.
type effort struct{ work, gains int64 }

func (s *Search) review() {
	if s.deadEnds%recallEvery == 0 {
		clear(s.resting)
		return
	}
	for id, record := range s.records {
		if s.rules[id].implied && record.work > max(trialWork, workPerGain*record.gains) {
			s.resting.add(id)
			s.records[id] = effort{}
		}
	}
}
