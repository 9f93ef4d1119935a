//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"
)

// The test suspends itself, as Ctrl-Z would. It holds however slow the machine is, since that only adds to the wall clock.
func TestTimeDoesNotPassWhileSuspended(t *testing.T) {
	awake, wall := timeAwake(), time.Now()
	suspend := fmt.Sprintf("kill -STOP %[1]d; sleep 1; kill -CONT %[1]d", os.Getpid())
	if err := exec.CommandContext(t.Context(), "sh", "-c", suspend).Run(); err != nil {
		t.Fatal(err)
	}
	time.Sleep(10 * awakeTick)
	if passed := timeAwake() - awake; passed <= 0 || passed > time.Since(wall)-900*time.Millisecond {
		t.Errorf("%v passed, of %v", passed, time.Since(wall))
	}
}
