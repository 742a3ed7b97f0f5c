package schedulefile

import (
	"slices"
	"strings"

	"github.com/gridsat/gridsat/internal/spelling"
)

// settingRow is a row of a Settings sheet. post is set for "headcount: early".
type settingRow struct {
	name, post string
	values     []string
}

// readSettingRow finds the name and the values, which may share a cell.
func readSettingRow(r row) settingRow {
	var values []string
	for column := r.margin() + 1; column < len(r.cells); column++ {
		if cell := r.cells[column]; cell != "" && !strings.HasPrefix(cell, "# ") {
			values = append(values, cell)
		}
	}
	name, rest, _ := strings.Cut(strings.Replace(r.first(), "=", ":", 1), ":")
	s := settingRow{name: settingName(name), values: values}
	rest = strings.TrimSpace(rest)
	switch {
	case s.name == "missing" && len(values) == 1:
		s.values[0] = r.exact(slices.Index(r.cells, values[0]))
	case rest == "":
	case s.name == "headcount" && !strings.ContainsAny(rest, ":=") && !numberRange().MatchString(rest):
		s.post = rest
	case s.name == "headcount" && len(values) == 1 && numberRange().MatchString(values[0]):
		s.post = rest
	default:
		s.values = append([]string{rest}, values...)
	}
	return s
}

// holdsSettings reports a sheet in which a row gives a setting its value.
func holdsSettings(t *table) bool {
	return slices.ContainsFunc(t.rows, func(r row) bool {
		s := readSettingRow(r)
		return s.name != "" && len(s.values) > 0 && statedKey(s.name+": "+s.values[0]) != ""
	})
}

func (d *draft) readSettingsSheet(t *table) error {
	var seen []string
	overridden := d.given["headcount"]
	for _, r := range t.rows {
		s := readSettingRow(r)
		isHeader := slices.Contains([]string{"setting", "settings", "name", "key"}, heading(r.first()))
		switch {
		case s.name == "" && (r.lone() && !strings.Contains(r.first(), ": ") || isHeader):
			continue
		case s.name == "":
			name, _, _ := strings.Cut(r.first(), ":")
			if _, near := spelling.Nearest(name, settingNames); r.lone() && !near && statedKey(r.first()) == "" {
				continue
			}
			return fault(t.source(r), "%w", spelling.Unknown("setting", name, settingNames))
		case len(s.values) == 0:
			continue
		case slices.Contains(seen, s.name) && s.name != "headcount":
			return fault(t.source(r), "%s is given twice", s.name)
		}
		seen = append(seen, s.name)
		err := t.checkAllComputed(r)
		switch {
		case err != nil:
		case s.name != "headcount":
			err = d.set(s.name, s.values, t.source(r))
		case overridden:
		case s.post != "":
			err = d.addHeadcount(s.post, strings.Join(s.values, rangeMark), t.source(r))
		default:
			err = d.addHeadcounts(s.values, t.source(r))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
