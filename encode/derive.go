package encode

// derive adds what follows from the houses and the fixed statements.
func (b *builder) derive() error {
	return b.fault
}
