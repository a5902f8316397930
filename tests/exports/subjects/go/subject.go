package conformance

import (
	"conformance/family"
	"conformance/remit"
)

type echo struct{ family.Unimplemented }

func New() family.Subject { return echo{} }

func (echo) Hello(family.Profile, []string) (remit.Declaration, error) {
	return remit.Declaration{Name: "echo", Version: "1", Claims: []string{"all"}}, nil
}

func (echo) Begin(family.World) error { return nil }

func (echo) Echo(step family.Step, args family.Shapes) (family.Shapes, error) {
	return step.Mirror(args)
}
