// In gc these are byte patterns that tools search executables for. Calling them does nothing.

package sig

func BoringCrypto()   {}
func FIPSOnly()       {}
func StandardCrypto() {}
