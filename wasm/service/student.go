//go:build student && !lean

package service

// teachingHandlers has none in the engine that students download.
func teachingHandlers() map[string]handler { return nil }
