// The hashes and ciphers that use special instructions give gc's results at every length.
// RUN: %lowgo run %s 2>&1 | FileCheck %s --match-full-lines
package main

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"math/rand/v2"
)

var data = make([]byte, 1000)

// summarize prints a checksum of what f makes of every prefix of the data.
func summarize(name string, f func(text []byte) any) {
	sum := fnv.New64()
	for length := range data {
		fmt.Fprint(sum, f(data[:length]))
	}
	fmt.Printf("%s %x\n", name, sum.Sum64())
}

func newCipher(text []byte) cipher.Block {
	block, _ := aes.NewCipher(data[:16+len(text)%3*8])
	return block
}

func main() {
	rand.NewChaCha8([32]byte{}).Read(data)
	castagnoli := crc32.MakeTable(crc32.Castagnoli)
	// CHECK: ieee 2999f7d093689f74
	summarize("ieee", func(text []byte) any { return crc32.Update(7, crc32.IEEETable, text) })
	// CHECK: castagnoli 59113e3b2c4e3dd4
	summarize("castagnoli", func(text []byte) any { return crc32.Update(7, castagnoli, text) })
	// CHECK: sha1 a9d7f4f6cde90bc6
	summarize("sha1", func(text []byte) any { return sha1.Sum(text) })
	// CHECK: sha256 ea3410dc94ce212e
	summarize("sha256", func(text []byte) any { return sha256.Sum256(text) })
	// CHECK: sha512 42c4039b17030330
	summarize("sha512", func(text []byte) any { return sha512.Sum512(text) })
	// CHECK: md5 f395e432e5283299
	summarize("md5", func(text []byte) any { return md5.Sum(text) })
	// CHECK: decrypt abca52afdf762ab1
	summarize("decrypt", func(text []byte) any {
		out := bytes.Clone(text[:len(text)&^15])
		cipher.NewCBCDecrypter(newCipher(text), data[:16]).CryptBlocks(out, out)
		return out
	})
	// CHECK: ctr be2c972dac4dff39
	summarize("ctr", func(text []byte) any {
		out, nearCarry := bytes.Clone(text), []byte("counter!\xff\xff\xff\xff\xff\xff\xff\xfd")
		cipher.NewCTR(newCipher(text), nearCarry).XORKeyStream(out, out)
		return out
	})
	// CHECK: gcm d724e4761bf33b76
	summarize("gcm", func(text []byte) any {
		gcm, _ := cipher.NewGCM(newCipher(text))
		nonce, extra := data[:12], text[:len(text)/3]
		sealed := gcm.Seal(nil, nonce, text, extra)
		opened, err := gcm.Open(nil, nonce, sealed, extra)
		sealed[len(sealed)/2]++
		_, tampered := gcm.Open(nil, nonce, sealed, extra)
		return []any{sealed, opened, err, tampered}
	})
}
