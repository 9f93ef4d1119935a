package lesson

import "slices"

// Track is a series of the standard lessons, in which each lesson builds on those before it.
type Track struct {
	Title   string   `json:"title"`
	About   string   `json:"about"`
	Lessons []string `json:"lessons"` // their names in links, in the order of reading
}

// Tracks sets the order of the standard lessons, the headings of the contents, and the links to the next and the
// previous lesson. To add a lesson, put its file in assets/lessons and its name here.
var Tracks = []Track{
	{
		Title:   "A first course",
		About:   "Start here. It assumes no reinforcement learning.",
		Lessons: []string{"price", "walker", "backups", "greedy", "prediction", "cliff", "unseen", "optimism", "deep", "diagnosis"},
	},
	{
		Title:   "How many samples?",
		About:   "Kearns and Singh's analysis. It builds on the first six lessons above.",
		Lessons: []string{"samples", "models", "rates", "stationary", "mixing", "pruning", "anytime", "offline"},
	},
}

// placeInTracks counts through the tracks in turn. Every lesson that is in no track has the place after the last.
func placeInTracks(name string) (place int) {
	for _, track := range Tracks {
		if at := slices.Index(track.Lessons, name); at >= 0 {
			return place + at
		}
		place += len(track.Lessons)
	}
	return place
}
