// Command lessons prints the standard lessons as JSON, as the page gets them, for the tests that run under Node.
package main

import (
	"encoding/json"
	"log"
	"os"

	"example.com/mixwell/assets"
	"example.com/mixwell/core/course/lesson"
)

func main() {
	folder, err := assets.Lessons()
	if err != nil {
		log.Fatal(err)
	}
	lessons, err := lesson.Load(folder)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(lessons)
	}
	if err != nil {
		log.Fatal(err)
	}
}
