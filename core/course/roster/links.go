package roster

import (
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/format/link"
	"example.com/mixwell/core/mdp"
)

const (
	linkLetters = `[\w%=&,.+~/-]`
	// Mail or a platform may undo a link's percent-encoding, as in #lesson=übung&work=…. The letters that this leaves
	// count only before a later & or =, since a sentence may go on from a link's end with no space.
	decodedLetters = `[\pL\pM\pN\p{So}\p{Pd}_%=&,.+~/()'’!]`
	linkPiece      = `(?:` + decodedLetters + `*[&=]|` + linkLetters + `)` + linkLetters + `*`
)

var (
	// A platform may wrap the link in HTML, and a student in a sentence.
	linkInText = regexp.MustCompile(`#(?:[\w.]+=` + decodedLetters + `*&)?(?:s|example|lesson)=(?:` + linkPiece + `)?`)
	// Mail breaks a long line, and may quote each piece.
	continuation = regexp.MustCompile(`^[ \t]*\n[> \t]*(` + linkPiece + `)`)
	// Without its semicolon, &para is the start of &parallel, and no entity.
	entity    = regexp.MustCompile(`&#?\w+;`)
	lineBreak = regexp.MustCompile(`(?i)<br\s*/?>\n?|\r\n?`)

	// Mail filters wrap a link in one of their own: percent-encoded, or in one of Proofpoint's two ways.
	encoded      = regexp.MustCompile(`(?i)%(?:25)*23(?:[\w.]+%(?:25)*3D)[^&\s"'<>]*&?`)
	proofpointV2 = regexp.MustCompile(`urldefense\.[^\s?]*/v2/url\?u=([^&\s"'<>]*)`)
	proofpointV3 = regexp.MustCompile(`urldefense\.[^\s_]*/v3/__([^\s*]*)\*(\S*?)__;`)
	onlyTheHash  = regexp.MustCompile(`%23([\w.]+=)`)

	anyAddress = regexp.MustCompile(`https?://[^\s"'<>]+`)
)

func unwrapped(cell string) string {
	cell = strings.ReplaceAll(lineBreak.ReplaceAllString(entity.ReplaceAllStringFunc(cell, html.UnescapeString), "\n"), "<wbr>", "")
	cell = proofpointV2.ReplaceAllStringFunc(cell, strings.NewReplacer("-", "%", "_", "/").Replace)
	cell = proofpointV3.ReplaceAllStringFunc(cell, func(wrapped string) string {
		parts := proofpointV3.FindStringSubmatch(wrapped)
		return parts[1] + "#" + strings.ReplaceAll(parts[2], "*", "%") + " " // it hides # and % alike
	})
	for range 3 { // one filter may wrap another's
		cell = encoded.ReplaceAllStringFunc(cell, func(wrapped string) string {
			inner, err := url.PathUnescape(strings.TrimSuffix(wrapped, "&"))
			if err != nil {
				return wrapped
			}
			return inner + " "
		})
	}
	return onlyTheHash.ReplaceAllString(cell, "#$1")
}

func hasLink(cell string) bool { return linkInText.MatchString(unwrapped(cell)) }

// Links finds the fragments of a cell's links. It leaves out one that is only the start of another, as the visible text
// of an HTML link may be.
func Links(cell string) (links []string) {
	const most = 20
	cell = unwrapped(cell)
	for _, at := range linkInText.FindAllStringIndex(cell, most) {
		links = append(links, rejoined(cell[at[0]:at[1]], cell[at[1]:]))
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(links))), func(start string) bool {
		return slices.ContainsFunc(links, func(other string) bool { return len(other) > len(start) && strings.HasPrefix(other, start) })
	})
}

// rejoined adds the lines that go on from a link, less any last few that it can't be read with, such as a signature.
// A line with other words on it counts only if the link can't be read without it.
func rejoined(start, rest string) string {
	const signatureLines = 4
	pieces, whole := []string{start}, 1
	for whole == len(pieces) {
		parts := continuation.FindStringSubmatch(rest)
		if parts == nil {
			break
		}
		pieces, rest = append(pieces, parts[1]), rest[len(parts[0]):]
		if after, _, _ := strings.Cut(rest, "\n"); strings.TrimSpace(after) == "" || strings.HasPrefix(after, "<") || parts[1][0] == '&' {
			whole++
		}
	}
	joined := func(count int) string { return strings.TrimRight(strings.Join(pieces[:count], ""), ".,") }
	var counts []int
	for count := whole; len(pieces) > 1 && count >= max(1, whole-signatureLines); count-- {
		counts = append(counts, count)
	}
	if len(pieces) > whole {
		counts = append(counts, len(pieces))
	}
	for _, count := range counts {
		if _, err := link.Parse(joined(count), mdp.Unpaced); err == nil {
			return joined(count)
		}
	}
	return joined(1)
}

// HasOtherAddress reports whether a cell has a web address in which no link could be found.
func HasOtherAddress(cell string) bool {
	return slices.ContainsFunc(anyAddress.FindAllString(unwrapped(cell), -1), func(address string) bool { return !strings.Contains(address, "#") })
}
