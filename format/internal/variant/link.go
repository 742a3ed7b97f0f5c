package variant

import (
	"errors"
	"strings"

	"github.com/gridsat/gridsat/grid"
	"github.com/gridsat/gridsat/internal/spelling"
)

const linkPrefix = "https://www.f-puzzles.com/?load="

var (
	linkStart = spelling.Pattern(`(?i)^<?(https?://\S*([?&]load=|fpuz|sudokupad|tinyurl\.com|bit\.ly)|` +
		`(https?://)?(\w+\.)?(f-puzzles\.com|sudokupad\.app|sudokumaker\.app|crackingthecryptic\.com)/|(fpuz(zles)?)?(?-i:N4Ig)\S{8})`)
	// A payload ends where the settings begin.
	linkPayload = spelling.Pattern(`(?s)(?:^|[?&]load=|(?:^|/|puzzleid=)fpuz(?:zles)?)(N4[^?&#>]*)`)
	padDrawing  = spelling.Pattern(`(/|puzzleid=)scf[^?]{16}`)
)

// IsLink reports whether text is meant as a link, or as the payload of one.
func IsLink(text string) bool {
	return (strings.Contains(text, "/") || strings.Contains(text, "N4Ig")) && linkStart().MatchString(text)
}

// ReadLink reads the puzzle that a link holds. It fetches nothing.
func ReadLink(link string, source grid.Source) (Entry, error) {
	link = strings.TrimSpace(link)
	match := linkPayload().FindStringSubmatch(link)
	if match == nil {
		return Entry{}, located(source, errors.New(whyUnreadable(link)))
	}
	text, err := unpack(match[1])
	if err != nil {
		return Entry{}, located(source, err)
	}
	return ReadFPuzzles(text, source)
}

func whyUnreadable(link string) string {
	const export = `open the puzzle in f-puzzles, choose Export and then "Open With Link", and copy the long address that has ?load=`
	switch {
	case strings.Contains(link, "load=") || strings.Contains(link, "fpuz"):
		return errDamagedLink.Error()
	case padDrawing().MatchString(link):
		return "this SudokuPad link is in the scf format, which cannot be read: " + export
	}
	return "this is a short link, which does not hold the puzzle, and gridsat fetches nothing: " + export
}

// AppendLink adds an f-puzzles link, on a line of its own.
func AppendLink(text []byte, f Entry) ([]byte, error) {
	document, err := marshalFPuzzles(f)
	if err != nil {
		return nil, err
	}
	return append(text, linkPrefix+compress(string(document))+"\n"...), nil
}
