// CPU profiles: passes the samples of services/Profiler.cpp on in the form that runtime/pprof reads.
//
// A record is its length in words, a time, a count and a stack. The first holds the rate in place of a count.

package runtime

import "unsafe"

const (
	ringSamples     = 4096
	maxSampleFrames = 64
	recordHeadWords = 3
	// The nanoseconds between looks at the samples, which is also how long a new thread goes unsampled.
	samplingPause = 20_000_000
)

type cpuSample struct {
	ticks  uint64
	depth  int
	frames [maxSampleFrames]uint64
}

//go:linkname startSampling lowgo_startSampling
func startSampling(labels *[ringSamples]unsafe.Pointer)

// updateSamplingTimers gives each thread that lacks one a timer.
//
//go:linkname updateSamplingTimers lowgo_updateSamplingTimers
func updateSamplingTimers(period int64)

//go:linkname stopSampling lowgo_stopSampling
func stopSampling()

//go:linkname nextSample lowgo_nextSample
//go:noescape
func nextSample(sample *cpuSample, labels *unsafe.Pointer) bool

// takeLostTicks returns how many ticks have found no room since the last call.
//
//go:linkname takeLostTicks lowgo_takeLostTicks
func takeLostTicks() uint64

// cpuProfile is the profile in progress, which lasts until its last record has been read.
var cpuProfile struct {
	period  int64 // Zero once it has been stopped.
	unread  bool
	records []uint64
	labels  []unsafe.Pointer // One for each record.
	ring    *[ringSamples]unsafe.Pointer
}

var cpuProfileLock = mutex{available: 1}

// SetCPUProfileRate starts to take hz samples in each second of CPU time, or stops if hz is not positive.
// Most programs use runtime/pprof instead.
func SetCPUProfileRate(hz int) {
	const mostHz = 1_000_000
	cpuProfileLock.lock()
	defer cpuProfileLock.unlock()
	switch {
	case hz <= 0:
		stopSampling()
		cpuProfile.period = 0
	case cpuProfile.unread:
		print("runtime: cannot set cpu profile rate until previous profile has finished.\n")
	default:
		startCPUProfile(min(hz, mostHz))
	}
}

func startCPUProfile(hz int) {
	if cpuProfile.ring == nil {
		cpuProfile.ring = new([ringSamples]unsafe.Pointer)
	}
	cpuProfile.period, cpuProfile.unread = 1e9/int64(hz), true
	addProfileRecord(uint64(hz), nil, nil)
	startSampling(cpuProfile.ring)
	updateSamplingTimers(cpuProfile.period)
}

func addProfileRecord(count uint64, stack []uint64, labels unsafe.Pointer) {
	cpuProfile.records = append(cpuProfile.records, uint64(recordHeadWords+len(stack)), uint64(nanotime()), count)
	cpuProfile.records = append(cpuProfile.records, stack...)
	cpuProfile.labels = append(cpuProfile.labels, labels)
}

// _System stands for a stack that could not be read, as in gc.
func _System() {}

func collectSamples() {
	var sample cpuSample
	var labels unsafe.Pointer
	for nextSample(&sample, &labels) {
		if sample.depth == 0 {
			unknown := _System
			sample.frames[0], sample.depth = **(**uint64)(unsafe.Pointer(&unknown)), 1
		}
		addProfileRecord(sample.ticks, sample.frames[:sample.depth], labels)
	}
	if lost := takeLostTicks(); lost != 0 {
		addProfileRecord(0, []uint64{lost}, nil)
	}
}

//go:linkname pprof_readProfile runtime/pprof.readProfile
func pprof_readProfile() (records []uint64, labels []unsafe.Pointer, eof bool) {
	sleep(samplingPause)
	cpuProfileLock.lock()
	defer cpuProfileLock.unlock()
	collectSamples()
	records, labels, eof = cpuProfile.records, cpuProfile.labels, cpuProfile.period == 0
	cpuProfile.records, cpuProfile.labels, cpuProfile.unread = nil, nil, !eof
	if !eof {
		updateSamplingTimers(cpuProfile.period)
	}
	return records, labels, eof
}
