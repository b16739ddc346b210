package pool

import (
	"fmt"
	"sync"
)

type Pool struct {
	lock sync.Mutex
	jobs chan int
}

func (p *Pool) Drain(limit int) int {
	total := 0
	for i := 0; i < limit; i++ {
		select {
		case job := <-p.jobs:
			p.lock.Lock()
			defer p.lock.Unlock()
			total += job
		default:
			fmt.Println("idle")
		}
	}
	return total
}
