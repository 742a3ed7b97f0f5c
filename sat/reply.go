package sat

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Reply is what an outside solver said. Nothing in it has been checked, except
// that the model is whole and has the formula's size.
type Reply struct {
	// Status is Satisfiable whenever there is a model.
	Status Status
	// Model makes false the variables that a partial model leaves out.
	Model Model
	// Optimal says that the solver claims that no model is better.
	Optimal bool
	// Cost is the number on the last "o" line, if there is one.
	Cost *int64
	// Objective is the optimum that an LP solver states, if it does.
	Objective *float64
	// Gap is the share of the objective by which an Optimal model may fall short,
	// under the solver's default settings.
	Gap float64
	// Ambiguous goes with Unknown. The solver said that there is no model, in words
	// that it also uses when its time runs out.
	Ambiguous bool
}

// The warnings that go with a verdict which only an outside solver vouches for.
const (
	TrustedRefutation = "the outside solver's UNSAT is taken on trust, and was not checked"
	TrustedOptimum    = "the outside solver's optimum is taken on trust: the solution was checked, but not that none is better"
)

// ReplyError is a fault in a solver's reply. Line is 0 if no one line has it.
type ReplyError struct {
	Line int
	Err  error
}

func (e *ReplyError) Error() string { return e.Err.Error() }
func (e *ReplyError) Unwrap() error { return e.Err }

// maxModelText holds a model of 40 million variables.
const maxModelText = 400 << 20

var errNoVerdict = errors.New("this is not a solver's answer: it has no status line and no model")

// ReadReply reads a solver's answer about a file of vars variables that was
// written with these options. Of several models it takes the last. Its error is
// a [*ReplyError].
func ReadReply(r io.Reader, vars int, options FileOptions) (Reply, error) {
	var reader interface {
		line(number int, text []byte) error
		finish() (Reply, error)
	} = &competitionReader{vars: vars}
	if options.Format == LP {
		reader = newSolutionReader(vars, &options)
	}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxModelText)
	for number := 1; lines.Scan(); number++ {
		if err := reader.line(number, bytes.TrimSpace(lines.Bytes())); err != nil {
			return Reply{}, &ReplyError{number, err}
		}
	}
	if err := lines.Err(); err != nil {
		return Reply{}, &ReplyError{Err: err}
	}
	return reader.finish()
}

// ReadReply reads a solver's answer about the file. Its model, if it has one, has
// been checked against the formula, and has only that formula's variables.
func (f *File) ReadReply(r io.Reader) (Reply, error) {
	reply, err := ReadReply(r, f.Vars, f.options)
	if err != nil || reply.Model == nil {
		return reply, err
	}
	reply.Model = reply.Model[:f.original.Vars]
	if !f.original.SatisfiedBy(reply.Model) {
		return Reply{}, &ReplyError{Err: errors.New("it is a false model, which does not satisfy the formula")}
	}
	return reply, nil
}

// claims gathers the verdicts in a reply, since they may contradict each other.
type claims uint8

const (
	claimsUnknown claims = 1 << iota
	claimsModel
	claimsOptimum
	claimsNoModel
	claimsAmbiguously
)

// reply joins the claims with the model, which may be nil.
func (c claims) reply(model Model) (Reply, error) {
	var fault error
	switch {
	case c&claimsNoModel != 0 && (model != nil || c&(claimsModel|claimsOptimum) != 0):
		fault = errors.New("the answer says both that there is a model and that there is none")
	case model != nil:
		return Reply{Status: Satisfiable, Model: model, Optimal: c&claimsOptimum != 0}, nil
	case c&claimsNoModel != 0:
		return Reply{Status: Unsatisfiable}, nil
	case c&(claimsModel|claimsOptimum) != 0:
		fault = errors.New("the answer says that there is a model, and does not give it: have the solver print it, or use the result file that it writes")
	case c == 0:
		fault = errNoVerdict
	default:
		return Reply{Ambiguous: c == claimsAmbiguously}, nil
	}
	return Reply{}, &ReplyError{Err: fault}
}

// verdicts has the words of an "s" line, which some solvers print bare.
var verdicts = map[string]claims{
	"SATISFIABLE": claimsModel, "SAT": claimsModel,
	"OPTIMUM FOUND": claimsOptimum,
	"UNSATISFIABLE": claimsNoModel, "UNSAT": claimsNoModel,
	"UNKNOWN": claimsUnknown, "INDET": claimsUnknown, "INDETERMINATE": claimsUnknown, "TIMEOUT": claimsUnknown,
}

// longestVerdict spares a model's line the look-up.
const longestVerdict = 32

func verdictOf(text []byte) claims {
	if len(text) > longestVerdict {
		return 0
	}
	return verdicts[strings.Join(strings.Fields(strings.ToUpper(string(text))), " ")]
}

// competitionReader reads the answers of SAT, MaxSAT and pseudo-Boolean solvers.
type competitionReader struct {
	vars   int
	claims claims
	cost   *int64
	// model has the words of the latest model, which starts on modelLine. Once it
	// is closed, more words start another.
	model     []byte
	modelLine int
	closed    bool
	// defining is set once z3's model starts. defined is its latest variable.
	defining bool
	defined  string
}

func (r *competitionReader) line(number int, text []byte) error {
	if r.defining || bytes.HasPrefix(text, []byte(definition)) {
		return r.define(number, text)
	}
	mark, rest := "", text
	if len(text) == 1 || len(text) > 1 && (text[1] == ' ' || text[1] == '\t') {
		mark, rest = strings.ToLower(string(text[:1])), bytes.TrimSpace(text[1:])
	}
	switch mark {
	case "c":
		r.claims |= verdictOf(rest) & claimsUnknown // CaDiCaL, out of time
		r.closed = r.closed || bytes.HasPrefix(rest, []byte("Answer:"))
	case "s":
		r.claims |= verdictOf(rest)
	case "o":
		r.cost, r.closed = nil, true
		if cost, err := strconv.ParseInt(string(rest), 10, 64); err == nil {
			r.cost = &cost
		}
	case "v":
		return r.extend(number, rest)
	default:
		// MiniSat's result file has bare literals below its status, and Glucose's has them alone.
		expected := r.claims&claimsModel != 0 || number == 1 && bytes.HasSuffix(text, []byte(" 0"))
		if expected && len(text) > 0 && len(bytes.Trim(text, "-0123456789 \t")) == 0 {
			return r.extend(number, text)
		}
		r.claims |= verdictOf(text)
	}
	return nil
}

// definition starts each part of the model that z3 gives for WCNF and OPB.
const definition = "(define-fun "

// define reads "(define-fun k!7 () Bool" and then "true)" or "false)".
func (r *competitionReader) define(number int, text []byte) error {
	if name, found := bytes.CutPrefix(text, []byte(definition)); found {
		r.defining, r.defined = true, ""
		if digits, ours := bytes.CutPrefix(name, []byte("k!")); ours {
			r.defined, _, _ = strings.Cut(string(digits), " ")
		}
	}
	switch {
	case r.defined == "":
	case bytes.HasSuffix(text, []byte("true)")):
		return r.extend(number, []byte(r.defined))
	case bytes.HasSuffix(text, []byte("false)")):
		return r.extend(number, []byte("-"+r.defined))
	}
	return nil
}

func (r *competitionReader) extend(number int, words []byte) error {
	if r.closed || r.modelLine == 0 {
		r.model, r.modelLine = r.model[:0], number
	}
	if len(r.model)+len(words) > maxModelText {
		return fmt.Errorf("the model is past the limit of %d MiB", maxModelText>>20)
	}
	r.model = append(append(r.model, ' '), words...)
	ended := bytes.HasSuffix(r.model, []byte(" 0")) || bytes.HasSuffix(r.model, []byte("\t0"))
	r.closed = ended && !onlyBits(r.model)
	return nil
}

func (r *competitionReader) finish() (Reply, error) {
	var model Model
	if r.modelLine > 0 {
		var err error
		if model, err = parseModel(r.model, r.vars); err != nil {
			return Reply{}, &ReplyError{r.modelLine, err}
		}
	}
	reply, err := r.claims.reply(model)
	reply.Cost = r.cost
	return reply, err
}

func onlyBits(words []byte) bool { return len(bytes.TrimLeft(words, "01 \t")) == 0 }

// parseModel reads a bit for each variable, or else signed literals.
func parseModel(words []byte, vars int) (Model, error) {
	if !onlyBits(words) {
		return parseLiterals(words, vars)
	}
	var model Model
	for _, character := range words {
		if character == '0' || character == '1' {
			model = append(model, character == '1')
		}
	}
	if len(model) == vars {
		return model, nil
	}
	if literals, err := parseLiterals(words, vars); err == nil {
		return literals, nil
	}
	return nil, fmt.Errorf("the model has %d values, and the formula has %d variables: it is cut short, or belongs to another formula", len(model), vars)
}

// parseLiterals takes a partial model only if a 0 shows that it is all there.
func parseLiterals(words []byte, vars int) (Model, error) {
	model, seen := make(Model, vars), make([]bool, vars)
	assigned, ended := 0, false
	for word := range bytes.FieldsSeq(words) {
		digits := bytes.TrimLeft(word, "-~")
		holds := len(digits) == len(word)
		number, err := strconv.ParseUint(string(bytes.TrimPrefix(digits, []byte("x"))), 10, 63)
		switch {
		case err != nil || ended || number == 0 && len(word) > 1:
			return nil, fmt.Errorf("%.20q has no place in a model: it is cut short or damaged", word)
		case number == 0:
			ended = true
		case number > uint64(vars):
			return nil, fmt.Errorf("the model sets variable %d, and the formula has %d: it belongs to another formula", number, vars)
		case !seen[number-1]:
			model[number-1], seen[number-1] = holds, true
			assigned++
		case model[number-1] != holds:
			return nil, fmt.Errorf("the model makes variable %d both true and false: it is cut short or damaged", number)
		}
	}
	if !ended && assigned < vars {
		return nil, fmt.Errorf("the model is cut short: it sets %d of %d variables, and does not end in 0", assigned, vars)
	}
	return model, nil
}
