// Leak: the first error ends the loop, and the workers that have yet to report are stuck.
package main

import "errors"

func checkAll(sizes []int) error {
	reports := make(chan error)
	for _, size := range sizes {
		go func() {
			if size < 0 {
				reports <- errors.New("negative size")
				return
			}
			reports <- nil
		}()
	}
	for range sizes {
		if err := <-reports; err != nil {
			return err
		}
	}
	return nil
}

func main() {
	println(checkAll([]int{3, 1, -4, 1}).Error())
}
