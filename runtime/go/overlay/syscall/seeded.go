//go:build lowgo_seeded

// In a seeded run the size of the environment must not move later allocations, whose addresses decide the
// order of maps with pointer keys. So its tables have the same room whatever it holds.

package syscall

import "sync"

var copyenv = sync.OnceFunc(func() {
	env = make(map[string]int, cap(envs))
	for index, entry := range envs {
		name, isSetting := variableName(entry)
		if _, isRepeat := env[name]; isSetting && isRepeat {
			envs[index] = ""
		} else if isSetting {
			env[name] = index
		}
	}
})

func variableName(entry string) (name string, isSetting bool) {
	for end := range len(entry) {
		if entry[end] == '=' {
			return entry[:end], true
		}
	}
	return "", false
}
