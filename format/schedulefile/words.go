package schedulefile

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gridsat/gridsat/internal/spelling"
)

// This file is the vocabulary of planners' tables. Four functions read a header cell, each
// going further than the last:
//
//	heading   "Profit (EUR):" is profit
//	keyword   origin is from, and the same for other synonyms
//	ruleKey   person is from, and the same for the other words of a roster
//	roleOf    "Net earnings" is profit, as a guess from everyday words

// heading is a header cell without its case, or a unit in brackets.
func heading(cell string) string {
	folded := spelling.Fold(cell)
	if unit := strings.IndexAny(folded, "(["); unit > 0 {
		folded = folded[:unit]
	}
	return strings.TrimRight(folded, " :")
}

// synonyms gives the usual name of a column or key that has several.
var synonyms = map[string]string{
	"periods": "period", "origin": "from", "destination": "to", "rests": "rest",
	"profits": "profit", "costs": "cost", "col": "column", "kind": "rule",
}

// keyword is a heading under its usual name.
func keyword(cell string) string {
	word := heading(cell)
	if usual, found := synonyms[word]; found {
		return usual
	}
	return word
}

// rosterWords gives the keys that a roster may spell in its own words.
var rosterWords = map[string]string{
	"staff": "origins", "people": "origins", "posts": "stations", "person": "from", "post": "to", "off": "rest", "headcounts": "headcount",
}

// ruleKey is the usual name of a setting, or of a part of a rule.
func ruleKey(text string) string {
	word := keyword(text)
	if usual, found := rosterWords[word]; found {
		return usual
	}
	return word
}

// roleWords lists, for each role that a column can play, the other words that head
// one. Unlike keywords they may also be names, as Day is the name of a post.
var roleWords = map[string][]string{
	"period": {
		"shift", "day", "weekday", "week", "month", "slot", "timeslot", "time slot", "round", "time", "date", "hour",
		"时段", "时间段", "班次", "星期", "周期", "时期", "时间", "日期", "時段", "時間", "periode", "zeitraum", "période", "periodo",
	},
	"from": {
		"source", "worker", "staff", "person", "people", "employee", "nurse", "driver", "agent", "crew", "home",
		"出发站", "出发地", "出发", "始发站", "发站", "起点", "起点站", "起始站", "从", "员工", "人员", "姓名", "工人",
		"出發站", "出發", "起點", "起點站", "從", "員工", "von", "origine", "origen",
	},
	"to": {
		"dest", "target", "task", "post", "job", "duty", "position", "role", "away",
		"到达站", "到达地", "到达", "到站", "终点", "终点站", "终到站", "目的地", "目的站", "到", "岗位", "任务",
		"到達站", "到達", "終點", "終點站", "崗位", "任務", "nach", "destino",
	},
	"profit": {
		"score", "scores", "gain", "earnings", "benefit", "margin", "preference", "points", "reward",
		"利润", "收益", "盈利", "得分", "分数", "评分", "利潤", "gewinn", "bénéfice", "beneficio",
	},
	"revenue": {"revenue", "revenues", "income", "sales", "收入", "营收", "umsatz", "erlös"},
	"cost":    {"expense", "expenses", "成本", "费用", "運費", "运费", "費用", "kosten", "coût", "coûts", "coste", "costes", "costo", "costos", "costi", "custo", "custos", "koszt", "koszty", "затраты", "стоимость", "расходы", "コスト", "비용"},
	"amount":  {"amount", "value", "weight", "金额", "金額", "数值"},
}

// cornerWords also say which way a matrix runs, though over a column they may mean a time.
var cornerWords = map[string]string{
	"departure": "from", "départ": "from", "origins": "from", "de": "from", "desde": "from", "da": "from", "van": "from", "откуда": "from",
	"departures": "from", "departing": "from", "leaving": "from", "start": "from",
	"arrivals": "to", "arriving": "to", "ziel": "to",
	"arrival": "to", "arrivée": "to", "destinations": "to", "vers": "to", "à": "to", "hacia": "to", "naar": "to", "куда": "to",
}

// hasPhrase looks for a pattern in a text whose words may be joined by _.
func hasPhrase(pattern func() *regexp.Regexp, text string) bool {
	return pattern().MatchString(strings.ReplaceAll(spelling.Fold(text), "_", " "))
}

// vaguePeriods also head columns of plain data, such as the time that a trip takes.
var vaguePeriods = []string{"time", "date", "hour", "时间", "日期", "時間"}

// isPeriodWord reports a word such as Day, which heads periods and nothing else.
func isPeriodWord(word string) bool {
	return wordRole(word) == "period" && !slices.Contains(vaguePeriods, keyword(word))
}

var rolesByWord = sync.OnceValue(func() map[string]string {
	roles := map[string]string{}
	for role, words := range roleWords {
		roles[role] = role
		for _, word := range words {
			roles[word] = role
		}
	}
	return roles
})

// wordRole is the role that one word stands for, or "".
func wordRole(word string) string { return rolesByWord()[keyword(word)] }

// words cuts text into its words and numbers. Low-cost is one word.
func words(text string) []string {
	return strings.FieldsFunc(spelling.Fold(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' })
}

// hasWord reports whether one of a text's words is in the list.
func hasWord(text string, list []string) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return slices.Contains(list, word) })
}

// roleOf tells what a column under this heading would hold, or is "". A heading of
// several words, such as from_station or Net profit, needs just one that tells.
func roleOf(cell string) string {
	if role := wordRole(cell); role != "" {
		return role
	}
	var roles []string
	for _, word := range words(heading(cell)) {
		role := wordRole(word)
		if isAmountRole(role) && role != "amount" {
			return role // a staff cost is a cost
		}
		if role != "" {
			roles = append(roles, role)
		}
	}
	if roles = slices.Compact(roles); len(roles) == 1 {
		return roles[0]
	}
	return ""
}

func isAmountRole(role string) bool {
	return role == "profit" || role == "cost" || role == "revenue" || role == "amount"
}

var noteWords = []string{"note", "notes", "comment", "comments", "remark", "remarks", "description", "备注", "備註", "说明"}

func isNote(cell string) bool { return slices.Contains(noteWords, heading(cell)) }

var totalWords = []string{
	"total", "totals", "sum", "grand total", "subtotal", "row total", "column total", "total in", "total out",
	"gesamt", "summe", "totale", "合计", "总计", "小计", "合計", "總計",
}

var averageWords = []string{"average", "mean"}

// isTotalWord reports the heading of amounts that are worked out from the others.
func isTotalWord(cell string) bool {
	word := heading(cell)
	return slices.Contains(totalWords, word) || slices.Contains(averageWords, word)
}

// dataWords head columns that describe a train, and cannot change the answer.
var dataWords = []string{
	"id", "no", "nr", "number", "index", "row", "name", "train", "route", "line", "service", "operator", "carrier", "vehicle", "bus",
	"distance", "km", "miles", "duration", "minutes", "passengers", "riders", "seats", "fare", "price", "currency", "unit", "updated",
}

func isData(cell string) bool { return hasWord(cell, dataWords) }

// ruleWords head columns that would restrict the trains beside them.
var ruleWords = []string{
	"closed", "open", "forbid", "forbidden", "allow", "allowed", "available", "unavailable", "require", "required", "fixed",
	"min", "max", "frequency", "headcount", "penalty", "rule", "cancelled", "停运", "禁止",
	"active", "enabled", "disabled", "blocked", "permitted", "possible", "feasible", "mandatory", "must", "both", "bidirectional", "symmetric",
}

// periodName matches what periods are often called: a part of the day, a day of the
// week, a time, a date, or a word such as Week with a number.
var periodName = spelling.Pattern(`^(am|pm|morning|noon|midday|afternoon|evening|night|day|early|late|(off[- ]?)?peak|weekday|weekend|` +
	`(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?|\d\d?(:\d\d.*| ?[ap]m)|\d+[-/.]\d+[-/.]\d+.*|` +
	`(period|shift|day|week|slot|round|[pqtw])[ _]?\d+|[早中午晚夜][上间班]?|[上中下]午|[早晚]?高峰|平峰|(周|星期).)$`)

func looksLikePeriod(name string) bool { return periodName().MatchString(spelling.Fold(name)) }

var (
	// everyWords stand for every period.
	everyWords = []string{"*", "any", "every", "always", "all periods", "all day", "daily", "全天", "全部"}
	// listMarks stand between the periods of "Mon-Wed" or "am and pm".
	listMarks = spelling.Pattern(`\s*[-–~,;/&+、，]\s*|\s+(and|to)\s+`)
)

const closedWord = "closed"

func isClosed(cell string) bool { return strings.EqualFold(cell, closedWord) }

// isBlank reports what people write on a diagonal.
func isBlank(cell string) bool {
	return slices.Contains([]string{"", "-", "--", "–", "—", "x", "×", "n/a", "na", "nan", "."}, spelling.Fold(cell))
}

// isOff reports a word for a rest, or a day off.
func isOff(cell string) bool { return ruleKey(strings.Trim(cell, "()")) == "rest" }

// isSheetError reports what a spreadsheet shows for a formula that failed.
func isSheetError(cell string) bool {
	return slices.Contains([]string{"#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"}, cell)
}

// closingWords, in a column beside an amount, say that the train does not run.
var closingWords = []string{closedWord, "forbid", "forbidden", "cancelled", "unavailable", "停运"}
