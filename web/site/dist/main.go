// Command dist builds the release archives into dist/. Run it from the project's root, with the version's name.
package main

import (
	"archive/zip"
	"context"
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"example.com/mixwell/core/cli/safefile"
	"example.com/mixwell/web/site"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: dist VERSION [OS/ARCH ...]")
	}
	targets := os.Args[2:]
	if len(targets) == 0 {
		targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}
	}
	if err := release(context.Background(), os.Args[1], targets); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, version string, targets []string) error {
	const embedded = "web/site/release"
	if err := errors.Join(os.MkdirAll(embedded, 0o755), os.MkdirAll("dist", 0o755)); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(embedded) }()
	// The program itself holds the list of its sources.
	if _, err := site.Tool(ctx, ".", nil, "go", "run", ".", "parts", embedded+"/parts.zip"); err != nil {
		return err
	}
	packed, err := os.ReadFile(embedded + "/parts.zip")
	if err != nil {
		return err
	}
	parts, err := site.Unzip(packed)
	if err != nil {
		return err
	}
	files, err := site.Site(parts, site.Options{Version: version})
	if err != nil {
		return err
	}
	if err := pack("dist/mixwell-"+version+"-site.zip", files); err != nil {
		return err
	}
	for _, target := range targets {
		system, processor, _ := strings.Cut(target, "/")
		env, program := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + processor}, "mixwell"
		if system == "windows" {
			program += ".exe"
		}
		built := filepath.Join(embedded, program)
		if _, err := site.Tool(ctx, ".", env, "go", "build", "-trimpath", "-tags=release", "-ldflags=-s -w -X main.release="+version, "-o", built, "."); err != nil {
			return err
		}
		binary, readErr := os.ReadFile(built)
		modules, listErr := site.GoDependencies(ctx, ".", env, ".")
		notices, noticeErr := site.Notices(modules)
		if err := errors.Join(readErr, listErr, noticeErr); err != nil {
			return err
		}
		archive := site.Files{program: binary, "licences.txt": notices, "site-licences.txt": parts["licences.txt"]}
		if err := pack("dist/mixwell-"+version+"-"+system+"-"+processor+".zip", archive); err != nil {
			return err
		}
	}
	return nil
}

func pack(path string, files site.Files) error {
	data, err := files.Zip(zip.Deflate)
	if err != nil {
		return err
	}
	log.Printf("%s (%.1f MB)", path, float64(len(data))/1e6)
	return safefile.WriteBytes(path, data)
}
