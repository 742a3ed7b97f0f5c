package solve

import (
	"context"

	"github.com/gridsat/gridsat/internal/engine/cdcl"
	"github.com/gridsat/gridsat/internal/engine/cube"
	"github.com/gridsat/gridsat/sat"
)

// cdclTurn is the work in a turn: some tens of milliseconds. Tests shorten it, so that
// small puzzles reach the cubes.
var cdclTurn int64 = 1 << 20

// racingVariables limits the jobs times the variables, at some 250 bytes each.
const racingVariables = 1 << 22

func openCDCL(formula *sat.Formula, options Options) sat.Engine {
	return cdcl.New(formula, cdcl.Options{Seed: options.Seed, Without: options.switchedOff()})
}

func enumerateCDCL(ctx context.Context, t *task) (bool, error) {
	if err := t.encode(ctx); err != nil {
		return false, err
	}
	if t.needs == canCount {
		return t.countByLearning(ctx)
	}
	return t.race(ctx, t.cdclLanes()...)
}

// racers is the number of jobs that an encoded task has memory for.
func (t *task) racers() int { return max(1, min(t.jobs(), racingVariables/(1+t.formula.Vars))) }

// jobSeed keeps the jobs of one seed apart from those of the next.
func (t *task) jobSeed(job int) uint64 { return t.options.Seed + uint64(job)<<32 }

// cdclLanes returns a search for each job.
func (t *task) cdclLanes() []lane { return lanesOf(t.team(t.formula, t.racers(), nil)) }

func lanesOf(team []*modelSearch) []lane {
	lanes := make([]lane, len(team))
	for job, member := range team {
		lanes[job] = lane{{cdclName, member}}
	}
	return lanes
}

func (t *task) cubeOptions() cube.Options {
	return cube.Options{Shown: len(t.decoder.Candidates), Without: t.options.switchedOff()}
}

// team returns searches that share the work on a formula. proof may be nil.
func (t *task) team(formula *sat.Formula, jobs int, proof func(clause []sat.Lit, deleted bool)) []*modelSearch {
	options := t.cubeOptions()
	options.Proof = proof
	team := cube.NewTeam(formula, jobs, options)
	searches := make([]*modelSearch, jobs)
	for job := range searches {
		seed := t.jobSeed(job)
		build := func(*sat.Formula) *cube.Member { return team.NewMember(job, seed) }
		searches[job] = onDemand(t, build, func(ctx context.Context, member *cube.Member) sat.Answer {
			defer func() { t.meter.setDone(team.Done()) }()
			return member.Turn(ctx, cdclTurn)
		})
	}
	return searches
}
