// Built beside a Go program. Every 10 ms it prints the line that the program is on.
package main

// The names are prefixed because the program shares this package.
import (
	gridlabOS "os"
	gridlabRegexp "regexp"
	gridlabRuntime "runtime"
	gridlabTime "time"
)

func init() {
	go func() {
		line := gridlabRegexp.MustCompile(`/main\.go:(\d+)`)
		var stacks [1 << 14]byte
		for range gridlabTime.Tick(10 * gridlabTime.Millisecond) {
			if found := line.FindSubmatch(stacks[:gridlabRuntime.Stack(stacks[:], true)]); found != nil {
				gridlabOS.Stderr.WriteString("\ngridlab-sample " + string(found[1]) + "\n")
			}
		}
	}()
}
