// The start and end of the program, and what it was given: arguments, environment and GODEBUG.

package runtime

import "unsafe"

//go:linkname mainMain main.main
func mainMain()

// initializers returns the code addresses of the packages' initialisers, in order.
//
//go:linkname initializers lowgo_initializers
func initializers() (first *uintptr, count int)

//go:linkname startServices lowgo_startServices
func startServices()

// finishMain lets a panic that is being reported finish, and exits with status 0.
//
//go:linkname finishMain lowgo_finishMain
func finishMain()

// main is the body of the main goroutine.
func main() {
	startServices()
	settings.read()
	lockThread() // An init function can keep main on the first thread by locking once more.
	first, count := initializers()
	table := unsafe.Slice(first, count)
	for i := range table {
		slot := &table[i] // A func value points at a code address.
		(*(*func())(unsafe.Pointer(&slot)))()
	}
	unlockThread()
	mainMain()
	finishMain()
}

// The texts that the link step leaves in the program, as services/Process.cpp numbers them.
const (
	goVersion = iota
	goRoot
	defaultGodebug
	moduleInfo
)

//go:linkname programText lowgo_programText
func programText(which int) string

// argument and environmentEntry return a string without data past the last one.

//go:linkname argument lowgo_argument
func argument(index int) string

//go:linkname environmentEntry lowgo_environmentEntry
func environmentEntry(index int) string

// leastListRoom is zero unless the run is seeded: see overlay/syscall/seeded.go.
//
//go:linkname leastListRoom lowgo_leastListRoom
func leastListRoom() int

func collect(entry func(index int) string) []string {
	count := 0
	for unsafe.StringData(entry(count)) != nil {
		count++
	}
	all := make([]string, count, max(count, leastListRoom()))
	for i := range all {
		all[i] = entry(i)
	}
	return all
}

// getenv looks in the environment that the program started with.
func getenv(key string) string {
	for i := 0; ; i++ {
		entry := environmentEntry(i)
		if unsafe.StringData(entry) == nil {
			return ""
		}
		if name, value, _ := cut(entry, '='); name == key {
			return value
		}
	}
}

// godebugSettings holds the GODEBUG settings that the runtime obeys, and passes changes to the library.
type godebugSettings struct {
	environment       string
	panicNil          bool
	asyncTimerChannel bool
	notify            func(defaults, environment string)
}

var settings godebugSettings

func (s *godebugSettings) read() { s.update(getenv("GODEBUG")) }

func (s *godebugSettings) update(environment string) {
	s.environment = environment
	s.panicNil = s.value("panicnil") == "1"
	async := s.value("asynctimerchan")
	s.asyncTimerChannel = async != "" && async != "0"
	if s.notify != nil {
		s.notify(programText(defaultGodebug), environment)
	}
}

// value returns the last setting of key. The environment overrides the program's defaults.
func (s *godebugSettings) value(key string) (result string) {
	for _, list := range [...]string{programText(defaultGodebug), s.environment} {
		for list != "" {
			var setting string
			setting, list, _ = cut(list, ',')
			if name, value, _ := cut(setting, '='); name == key {
				result = value
			}
		}
	}
	return result
}
