package shop

import "errors"

// A cart.
type Cart struct{ items []int }

func (c *Cart) Total(rate int) (int, error) {
	net := func(price int) int { return price / 2 }
	for _, item := range c.items {
		if item < 0 {
			continue
		}
		record(net(item))
	}
	return 0, errors.New("no rate")
}

func check() {
	panic(`broken`)
}
