//go:build !student && !lean

package service

// This file is what only the instructor's engine does: writing a lesson, and marking a class.

import (
	"errors"
	"io/fs"
	"slices"
	"testing/fstest"

	"example.com/mixwell/core/course/challenge"
	"example.com/mixwell/core/course/homework"
	"example.com/mixwell/core/course/lesson"
	"example.com/mixwell/core/course/roster"
	"example.com/mixwell/core/study/scenario"
	"example.com/mixwell/wasm/protocol"
)

func teachingHandlers() map[string]handler {
	var m protocol.TeachingMethods
	return map[string]handler{
		"draft": handle(m.Draft, (*call).draft), "publish": handle(m.Publish, (*call).publish),
		"figureBlock": handle(m.FigureBlock, (*call).figureBlock), "suggest": handle(m.Suggest, (*call).suggest),
		"solve": handle(m.Solve, (*call).solve), "check": handle(m.Check, (*call).check),
		"gather": handle(m.Gather, (*call).gather), "mark": handle(m.Mark, (*call).mark),
		"tally": handle(m.Tally, (*call).tally), "marks": handle(m.Marks, (*call).marks),
	}
}

// folder is the files that the call's bytes hold.
func (c *call) folder(files []protocol.File) fs.FS {
	folder, rest := fstest.MapFS{}, c.Bytes
	var tooLarge []byte // stands for each such file
	for _, file := range files {
		folder[file.Path], rest = &fstest.MapFile{Data: rest[:file.Size]}, rest[file.Size:]
		if file.TooLarge && tooLarge == nil {
			tooLarge = make([]byte, scenario.MaxBytes+1)
		}
		if file.TooLarge {
			folder[file.Path].Data = tooLarge
		}
	}
	return folder
}

func (c *call) readDraft(source protocol.LessonSource) *lesson.Draft {
	return lesson.ReadDraft(c.folder(source.Files), lesson.NameOf(source.File), source.Text)
}

func (c *call) draft(source protocol.LessonSource) (drafted protocol.Drafted, err error) {
	drafted.Draft = *c.readDraft(source)
	drafted.Shown = drafted.Lesson.ForStudents()
	blocks := make([]lesson.Block, len(drafted.Lesson.Blocks))
	drafted.Checks = make([]int, len(blocks))
	for i, block := range drafted.Lesson.Blocks {
		blocks[i] = lesson.Block{Figure: block.Figure, Ask: block.Ask}
		if _, _, marked := block.Task(); marked {
			task, err := homework.TaskOf(block)
			if err != nil {
				return drafted, err
			}
			drafted.Checks[i] = len(task.Checks())
		}
	}
	drafted.Lesson.Blocks = blocks
	return drafted, nil
}

func (c *call) publish(source protocol.LessonSource) (string, error) {
	draft := c.readDraft(source)
	if mistakes := slices.Concat(draft.Mistakes, draft.Doubts); len(mistakes) > 0 {
		return "", mistakes[0]
	}
	return draft.Lesson.Publish()
}

func (c *call) figureBlock(fragment string) (string, error) { return lesson.FigureBlock(fragment) }

func (c *call) suggest(params protocol.SuggestParams) ([]challenge.Suggestion, error) {
	needs, err := c.examiner().Suggest(params.Link, []byte(params.Answer))
	if err == nil && needs == nil {
		err = errors.New("no metric tells what is on show from the figure, so there is nothing to ask for")
	}
	return needs, err
}

func (c *call) solve(params protocol.SolveParams) (lesson.Solved, error) {
	return c.readDraft(params.Source).WithSolution(params.Source.Text, params.Line, []byte(params.Answer), params.Need)
}

func (c *call) check(params protocol.CheckParams) (none protocol.None, err error) {
	task, err := homework.TaskOf(params.Block)
	if err != nil {
		return none, err
	}
	return none, task.Checks()[params.Index](c.examiner())
}

func (c *call) gather(params protocol.GatherParams) (_ homework.Class, err error) {
	var students *roster.Roster
	options := roster.Options{Column: params.Column, IsAnswer: homework.IsHandIn, Pace: c.Pace}
	if params.Folder == nil {
		students, err = roster.Read(c.Bytes, options)
	} else {
		students, err = roster.ReadFolder(c.folder(params.Folder), options)
	}
	if err != nil {
		return homework.Class{}, err
	}
	class, err := homework.Gather(&params.Lesson, students, c.Pace)
	if err != nil {
		return homework.Class{}, err
	}
	for i := 0; students.Links == nil && i < len(students.Students); i++ {
		students.Students[i].Submission = "" // only a sheet's is written again
	}
	return *class, nil
}

// mark keeps no cache, since no two of a class's jobs are alike.
func (c *call) mark(params protocol.MarkParams) (homework.Mark, error) {
	task, err := homework.TaskOf(params.Block)
	if err != nil {
		return homework.Mark{}, err
	}
	return task.MarkIn(params.Link, challenge.Examiner{Host: c.host, Pace: c.Pace}), nil
}

func (c *call) tally(params protocol.TallyParams) (protocol.Tally, error) {
	class := &params.Class
	class.Marked(params.Marks)
	tally := protocol.Tally{Class: *class, Points: class.Points(), Warnings: class.Warnings()}
	for student := range class.HandIns {
		tally.Results = append(tally.Results, class.ResultOf(student))
	}
	for task := range class.Tasks {
		tally.Success = append(tally.Success, class.SuccessAt(task))
	}
	return tally, nil
}

func (c *call) marks(params protocol.MarksParams) ([]string, error) {
	file, err := params.Class.Write(params.Format)
	if err != nil {
		return nil, err
	}
	c.reply = file.Data
	return append([]string{}, file.Assumed...), nil
}
