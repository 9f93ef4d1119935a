package scenario

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"example.com/mixwell/core/rl/recording"
	"example.com/mixwell/core/util/fault"
)

// recordingPath is the place of an explorer's recording.
var recordingPath = regexp.MustCompile(`(?i)^(explore|rivals\[\d+\])\.recording$`)

// recording reads one whole. It bypasses mapstructure, and the limit on a scenario's values.
func (r *reader) recording(path string) (any, error) {
	var text json.RawMessage
	if err := r.Decode(&text); err != nil {
		return nil, err
	}
	read, err := recording.Parse(text)
	if err != nil {
		return nil, fault.At(path, "%v", err)
	}
	return read, nil
}

// fitRecording makes a recorded explorer's steps and runs the scenario's.
func (s *Scenario) fitRecording() {
	if r := s.Explore.Recording; r != nil && !r.IsStub() {
		s.Budget, s.Runs = r.Longest(), len(r.Runs)
	}
}

// Recordings lists those of the scenario's explorers.
func (s *Scenario) Recordings() (all []*recording.Recording) {
	for _, spec := range s.explorers() {
		if spec.Recording != nil {
			all = append(all, spec.Recording)
		}
	}
	return all
}

// FillStubs puts in place of each stub the recording that find gives for its ID.
func (d Document) FillStubs(find func(id string) (*recording.Recording, error)) (err error) {
	rivals, _ := d["rivals"].([]any)
	for _, explorer := range append(slices.Clip(rivals), d["explore"]) {
		fields, _ := explorer.(map[string]any)
		if stub, is := fields["recording"].(*recording.Recording); is && stub.IsStub() && err == nil {
			fields["recording"], err = find(stub.ID)
		}
	}
	return err
}

// checkRecordedSettings refuses a setting that the document's recording would override.
func (d Document) checkRecordedSettings(settings [][2]string) error {
	explorer, _ := d[d.spelling("explore")].(map[string]any)
	for _, setting := range settings {
		if key := strings.ToLower(setting[0]); (key == "budget" || key == "runs") && explorer[Document(explorer).spelling("recording")] != nil {
			return fault.At(key, "a recording has its own steps and runs, so this can't be set; record it again with others")
		}
	}
	return nil
}
