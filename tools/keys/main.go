// Uses the library's cryptography on keys that valgrind takes for undefined. See ../keys.py.
package main

import (
	"bytes"
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/mlkem"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"hash"
	"math/big"
	"math/bits"
	"os"
	"path"
	"runtime"
	"strconv"
	"strings"
)

var digest = sha256.Sum256([]byte("message"))

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// newKey starts with a zero, which puts it below the order of each curve.
func newKey(size int) []byte {
	key := make([]byte, size)
	rand.Read(key[1:])
	return secret(key)
}

func useRSA() {
	key := must(rsa.GenerateKey(rand.Reader, 1024))
	padded := must(rsa.EncryptOAEP(sha256.New(), rand.Reader, &key.PublicKey, digest[:], nil))
	session := must(rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, digest[:]))
	values := key.Precomputed
	key.Precomputed = rsa.PrecomputedValues{Dp: values.Dp, Dq: values.Dq, Qinv: values.Qinv}
	for _, number := range []*big.Int{key.D, values.Dp, values.Dq, values.Qinv} {
		words := number.Bits()
		secret(words[:len(words)-1]) // The length of a number is no secret.
	}
	key.Precompute()
	must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest[:]))
	must(rsa.SignPSS(rand.Reader, key, crypto.SHA256, digest[:], nil))
	must(rsa.DecryptOAEP(sha256.New(), nil, key, padded, nil))
	check(rsa.DecryptPKCS1v15SessionKey(nil, key, session, make([]byte, len(digest))))
}

func useCurves() {
	for curve, size := range map[ecdh.Curve]int{ecdh.X25519(): 32, ecdh.P256(): 32, ecdh.P384(): 48, ecdh.P521(): 66} {
		must(must(curve.NewPrivateKey(newKey(size))).ECDH(must(curve.GenerateKey(rand.Reader)).PublicKey()))
	}
	for curve, size := range map[elliptic.Curve]int{elliptic.P224(): 28, elliptic.P256(): 32, elliptic.P384(): 48} {
		must(ecdsa.SignASN1(rand.Reader, must(ecdsa.ParseRawPrivateKey(curve, newKey(size))), digest[:]))
	}
	ed25519.Sign(ed25519.NewKeyFromSeed(newKey(ed25519.SeedSize)), digest[:])
}

func useLattices() {
	seed := public(newKey(mlkem.SeedSize))
	_, ciphertext := must(mlkem.NewDecapsulationKey768(seed)).EncapsulationKey().Encapsulate()
	must(must(mlkem.NewDecapsulationKey768(secret(seed))).Decapsulate(ciphertext))
}

func useHashes() {
	for _, newHash := range []func() hash.Hash{sha1.New, sha256.New, sha512.New, func() hash.Hash { return sha3.New256() }} {
		mac := hmac.New(newHash, newKey(32))
		mac.Write(newKey(300))
		keep(hmac.Equal(mac.Sum(nil), make([]byte, mac.Size())))
		must(hkdf.Key(newHash, newKey(32), nil, "", 64))
	}
}

func useCiphers() {
	block := must(aes.NewCipher(newKey(32)))
	nonce, text := make([]byte, block.BlockSize()), newKey(256)
	cipher.NewCTR(block, nonce).XORKeyStream(text, text)
	cipher.NewCBCEncrypter(block, nonce).CryptBlocks(text, text)
	cipher.NewCBCDecrypter(block, nonce).CryptBlocks(text, text)
	sealer := must(cipher.NewGCM(block))
	must(sealer.Open(nil, nonce[:12], public(sealer.Seal(nil, nonce[:12], text, digest[:])), digest[:]))
}

var kept any

//go:noinline
func keep[T any](value T) { kept = &value }

// useSubtle is a program's own constant-time code.
func useSubtle() {
	key, table := newKey(64), bytes.Repeat(digest[:], 16)
	row, sum := make([]byte, len(digest)), 0
	for i := range 16 {
		isChosen := subtle.ConstantTimeByteEq(key[1]&15, byte(i))
		subtle.ConstantTimeCopy(isChosen, row, table[i*len(row):][:len(row)])
		sum += subtle.ConstantTimeSelect(subtle.ConstantTimeLessOrEq(int(key[i]), 100), int(table[i]), int(row[i]))
		_, borrow := bits.Sub64(uint64(key[i]), 77, 0)
		sum ^= int(-borrow&uint64(table[i]) | (borrow-1)&uint64(table[i+1]))
	}
	keep(sum + subtle.ConstantTimeCompare(key[:32], row) + subtle.XORBytes(row, row, key))
}

// leak shows that the hunt works.
func leak() { keep(digest[newKey(2)[1]&31]) }

// describe prints the first function and line of Go in a list of addresses, which valgrind cannot tell.
func describe(stack string) {
	for address := range strings.SplitSeq(stack, ",") {
		frame, _ := runtime.CallersFrames([]uintptr{uintptr(must(strconv.ParseUint(address, 0, 64))) + 1}).Next()
		if frame.Function != "" {
			os.Stdout.WriteString(frame.Function + " " + path.Base(frame.File) + ":" + strconv.Itoa(frame.Line) + "\n")
			return
		}
	}
	os.Stdout.WriteString(stack + "\n")
}

func main() {
	if len(os.Args) > 1 {
		for _, stack := range os.Args[1:] {
			describe(stack)
		}
		return
	}
	for _, use := range []func(){useRSA, useCurves, useLattices, useHashes, useCiphers, useSubtle, leak} {
		use()
	}
	os.Stdout.WriteString("done\n")
}
