// Package runtime is lowgo's replacement for Go's package of the same name.
//
// It has three parts: the exported API, the run-time errors that compiled code raises, and the hooks that
// the standard library declares without a body (the link_ files). Most of the work is done in C++: a
// function linked to lowgo_NAME is the C function of that name.
//
// Every program contains this package, even one built without a Go distribution. So it imports only
// unsafe, uses no maps, and has no initialisation code.
package runtime

const (
	// Compiler names the toolchain whose behaviour and library the program gets.
	Compiler = "gc"
	// GOOS is the operating system that the program runs on.
	GOOS string = "linux"
	// GOARCH is the architecture that the program runs on.
	GOARCH string = "amd64"
)

// Version returns the release of the Go distribution that the program was built with.
func Version() string { return programText(goVersion) }

// GOROOT returns $GOROOT, or else the distribution that the program was built with.
//
// Deprecated: that folder may not exist where the program runs.
func GOROOT() string {
	if root := getenv("GOROOT"); root != "" {
		return root
	}
	return programText(goRoot)
}

// KeepAlive keeps its argument reachable up to the call. The compiler supplies the effect.
func KeepAlive(x any) {}
