package grid

import "sync"

// maxCached bounds the memory that a long-running program spends on a cache.
const maxCached = 4096

// cache keeps what was compiled from a rule's text, so that rules can stay plain
// data and yet be checked against many solutions.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]V
}

func (c *cache[K, V]) get(key K, compile func() (V, error)) (V, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if value, known := c.entries[key]; known {
		return value, nil
	}
	value, err := compile()
	if err != nil {
		return value, err
	}
	if c.entries == nil || len(c.entries) >= maxCached {
		c.entries = map[K]V{}
	}
	c.entries[key] = value
	return value, nil
}
