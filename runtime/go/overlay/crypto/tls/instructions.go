package tls

import _ "unsafe"

//go:linkname hasAESInstructions lowgo_hasAesInstructions
func hasAESInstructions() bool

// This makes TLS prefer AES-GCM to ChaCha20. internal/cpu, which the library asks, reports no features.
var hasGCMAsmAMD64 = hasAESInstructions()
