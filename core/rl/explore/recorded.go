package explore

import "example.com/mixwell/core/util/kind"

// Recorded names the explorer whose steps a program outside Mixwell has already taken.
const Recorded = "recorded"

var recordedKind = Kind{
	Declaration: kind.Declaration{
		Name: Recorded, Title: "Recording",
		About: "These steps were recorded from a program. To change how it explores or learns, change the program and record it again.",
	},
	Fields: []string{"recording"}, Learns: true, FromFile: true,
}
