package service

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"example.com/mixwell/core/lab"
	"example.com/mixwell/core/lesson/challenge"
	"example.com/mixwell/core/study"
	"example.com/mixwell/wasm/protocol"
)

// replay is the first run of the scenario that frames were last asked for.
type replay struct {
	*study.Replay
	key string
}

func (s *Service) replayOf(a *study.Analysis) *replay {
	if key := a.RunKey(); s.replay == nil || s.replay.key != key {
		s.replay = &replay{a.NewReplay(), key}
	}
	return s.replay
}

func (c *call) run(params protocol.RunParams) (progress protocol.RunProgress, err error) {
	a, err := c.analysis(params.Source)
	if err != nil {
		return progress, err
	}
	trial := a.NewTrial(params.Index)
	var recording *replay
	if params.Replay {
		recording = c.replayOf(a)
	}
	for !trial.Done() {
		err := trial.Next(func() error {
			if c.due() {
				return errors.Join(c.emit(protocol.RunProgress{Steps: trial.Steps}, packCurves(trial.Curves)), c.Pace())
			}
			return c.Pace()
		})
		if err != nil {
			return progress, err
		}
		if recording != nil {
			recording.Record(trial.Run)
		}
	}
	c.reply = packCurves(trial.Curves)
	return protocol.RunProgress{Steps: trial.Steps}, nil
}

const scoreFields = 6

// packCurves writes the number of checkpoints, and then each score's fields, all as floats.
func packCurves(curves study.Curves) (data []byte) {
	put := func(values ...float64) {
		for _, x := range values {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
		}
	}
	put(float64(len(curves)))
	for _, scores := range curves {
		for _, s := range scores {
			put(s.Regret, s.WorstRegret, s.SubRegret, s.QError, float64(s.Samples), float64(s.Phases))
		}
	}
	return data
}

// withRuns gives the analysis, and the runs that came with the call.
func (c *call) withRuns(source protocol.Source) (a *study.Analysis, runs []study.Curves, err error) {
	if a, err = c.analysis(source); err != nil {
		return nil, nil, err
	}
	data, learners := c.Bytes, len(a.Scenario.Learners)
	take := func() float64 {
		x := math.Float64frombits(binary.LittleEndian.Uint64(data))
		data = data[8:]
		return x
	}
	for len(data) > 0 {
		curves := make(study.Curves, int(take()))
		if len(data) < 8*scoreFields*learners*len(curves) {
			return nil, nil, errors.New("the runs are not those of this scenario")
		}
		for i := range curves {
			for range learners {
				curves[i] = append(curves[i], study.Score{
					Regret: take(), WorstRegret: take(), SubRegret: take(), QError: take(), Samples: int(take()), Phases: int(take()),
				})
			}
		}
		runs = append(runs, curves)
	}
	return a, runs, nil
}

func (c *call) summarise(params protocol.GoalParams) (summary protocol.Summary, err error) {
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return summary, err
	}
	summary.Summary = *a.Summarise(runs)
	summary.Bounds, summary.BoundRemark = a.ErrorBounds(runs, params.Goal.Delta)
	return summary, nil
}

func (c *call) calculate(params protocol.GoalParams) (study.Calculation, error) {
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return study.Calculation{}, err
	}
	calculation, err := a.Calculate(params.Goal, runs, c.Pace)
	if err != nil {
		return study.Calculation{}, err
	}
	return *calculation, nil
}

func (c *call) export(params protocol.ExportParams) (none protocol.None, err error) {
	if params.What == "scenario" { // which needs no analysis
		s, err := c.scenario(params.Source)
		if err == nil {
			c.reply = s.Pretty()
		}
		return none, err
	}
	a, runs, err := c.withRuns(params.Source)
	if err != nil {
		return none, err
	}
	results := &study.Results{Curves: runs}
	if a.Scenario.Runs > 0 && (params.What == "report" || params.What == "pairs") {
		last, err := c.replayOf(a).Seek(a.Budget, c.Pace)
		if err != nil {
			return none, err
		}
		results.First = last.Clone()
	}
	var file bytes.Buffer
	switch params.What {
	case "report":
		var report *study.Report
		if report, err = a.Report(results, c.Pace); err == nil {
			err = json.NewEncoder(&file).Encode(report)
		}
	case "curves":
		err = a.WriteCurves(&file, runs)
	case "pairs":
		err = a.WritePairs(&file, results.First, c.Pace)
	case "trace":
		err = a.WriteTrace(pieces{c}, c.Pace)
	default:
		err = fmt.Errorf("unknown export %q", params.What)
	}
	c.reply = file.Bytes()
	return none, err
}

// pieces sends a long file as events, so that the engine never holds all of it.
type pieces struct{ *call }

func (p pieces) Write(data []byte) (int, error) { return len(data), p.emit(protocol.None{}, data) }

func (c *call) lab(params protocol.LabParams) (lab.Result, error) {
	experiment, err := lab.Find(params.Name)
	if err != nil {
		return lab.Result{}, err
	}
	first := true
	request := lab.Request{Set: params.Set, Host: c.host, Pace: c.Pace, Show: func(partial *lab.Result) {
		if first || c.due() {
			shown := *partial
			shown.Findings, first = map[string]float64{}, false // they hold only at the end
			_ = c.emit(shown, nil)                              // the result will say what is wrong with it
		}
	}}
	if params.Source != nil {
		if request.Scenario, err = c.scenario(*params.Source); err != nil {
			return lab.Result{}, err
		}
	}
	result, err := experiment.Run(request)
	if err != nil {
		return lab.Result{}, err
	}
	var file bytes.Buffer
	err = result.WriteCSV(&file)
	c.reply = file.Bytes()
	return *result, err
}

func (c *call) judge(params protocol.JudgeParams) ([]challenge.Verdict, error) {
	if params.Source == nil {
		return challenge.Judge(params.Needs, params.Findings), nil
	}
	a, runs, err := c.withRuns(*params.Source)
	if err != nil {
		return nil, err
	}
	figures, err := challenge.Figures(a, runs, c.Pace)
	return challenge.Judge(params.Needs, figures), err
}
