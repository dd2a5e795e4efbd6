// There is room for every worker's report.
package main

import "errors"

func checkAll(sizes []int) error {
	reports := make(chan error, len(sizes))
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
