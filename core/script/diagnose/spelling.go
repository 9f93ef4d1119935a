package diagnose

import (
	"cmp"
	"slices"
	"strings"
)

// nearest lists the known words of which word could be a misspelling, the nearest first. Letter case is free. A word
// of three letters may have one slip, and a word of seven may have two; a shorter one is near too many others.
func nearest(word string, known []string) []string {
	const longest = 64
	typed := []rune(strings.ToLower(word))
	if len(typed) > longest {
		return nil
	}
	allowed := min(2, (len(typed)+1)/4)
	distances := map[string]int{}
	var near []string
	for _, candidate := range known {
		if _, seen := distances[candidate]; seen || candidate == word {
			continue
		}
		distances[candidate] = slips(typed, []rune(strings.ToLower(candidate)))
		if distances[candidate] <= allowed {
			near = append(near, candidate)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return near
}

// slips is the optimal string alignment distance: the fewest letters added, dropped, changed or swapped with the next.
func slips(a, b []rune) int {
	distance := make([][]int, len(a)+1)
	for i := range distance {
		distance[i] = make([]int, len(b)+1)
		for j := range distance[i] {
			if i == 0 || j == 0 {
				distance[i][j] = i + j
				continue
			}
			changed := distance[i-1][j-1]
			if a[i-1] != b[j-1] {
				changed++
			}
			distance[i][j] = min(changed, distance[i-1][j]+1, distance[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				distance[i][j] = min(distance[i][j], distance[i-2][j-2]+1)
			}
		}
	}
	return distance[len(a)][len(b)]
}
