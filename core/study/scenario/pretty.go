package scenario

import (
	"bytes"
	"encoding/json"
)

// Pretty is the document as a person would type it: a line for each key, each row and each learner.
func (s *Scenario) Pretty() []byte {
	var out bytes.Buffer
	writePretty(&out, s.JSON(), "\n")
	return append(out.Bytes(), '\n')
}

// writePretty breaks an object or a list over lines, unless it is short and holds only plain values.
func writePretty(out *bytes.Buffer, compact []byte, newline string) {
	const longestLine = 100
	isObject := compact[0] == '{'
	isMap := bytes.HasPrefix(compact, []byte(`["`)) && len(newline) <= len("\n    ")
	if !isObject && compact[0] != '[' || len(compact) <= longestLine && !isMap && !bytes.ContainsAny(compact[1:], "[{") {
		out.Write(compact)
		return
	}
	// The input comes from json.Marshal, so the decoder can't fail.
	decoder := json.NewDecoder(bytes.NewReader(compact))
	_, _ = decoder.Token()
	out.WriteByte(compact[0])
	for separator := ""; decoder.More(); separator = "," {
		out.WriteString(separator + newline + "  ")
		if isObject {
			from := decoder.InputOffset()
			_, _ = decoder.Token()
			out.Write(bytes.TrimLeft(compact[from:decoder.InputOffset()], ","))
			out.WriteString(": ")
		}
		var value json.RawMessage
		_ = decoder.Decode(&value)
		writePretty(out, value, newline+"  ")
	}
	out.WriteString(newline)
	out.WriteByte(compact[len(compact)-1])
}
