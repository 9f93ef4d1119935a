//go:build js && wasm

// Command canvas paints pictures with Ebiten, in an iframe of its own. It takes no input, and holds nothing
// that the page can't send again.
package main

import (
	_ "embed"
	"image"
	"image/color"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/mixwell/wasm/scene/picture"
)

//go:embed cells.kage
var cellShader []byte

// textureWidth is the number of texels in a row of the texture that holds a picture.
const textureWidth = 1024

type canvas struct {
	host   js.Value // the iframe's script
	shader *ebiten.Shader
	boards []*board
}

// board is one picture, and its place.
type board struct {
	picture    picture.Picture
	texture    *ebiten.Image
	fresh      bool    // the texture lacks the picture
	x, y, cell float64 // the grid's corner and a cell's side, in CSS pixels
}

func main() {
	c := &canvas{host: js.Global().Get("mixwellHost")}
	var err error
	if c.shader, err = ebiten.NewShader(cellShader); err == nil {
		c.host.Call("ready", js.FuncOf(c.show))
		ebiten.SetTPS(ebiten.SyncWithFPS)
		ebiten.SetScreenClearedEveryFrame(false)
		err = ebiten.RunGameWithOptions(c, &ebiten.RunGameOptions{InitUnfocused: true})
	}
	c.host.Call("failed", err.Error())
}

// show takes a list of boards. Each has its corner, the side of a cell, and a picture if that has changed.
func (c *canvas) show(_ js.Value, args []js.Value) any {
	count := args[0].Length()
	for len(c.boards) < count {
		c.boards = append(c.boards, new(board))
	}
	for i, b := range c.boards {
		b.cell = 0
		if i >= count { // it is not drawn, and keeps its texture for later
			continue
		}
		camera, bytes := args[0].Index(i).Get("camera"), args[0].Index(i).Get("picture")
		b.x, b.y, b.cell = camera.Get("x").Float(), camera.Get("y").Float(), camera.Get("cell").Float()
		if bytes.Truthy() {
			const rowBytes = picture.Texel * textureWidth
			b.picture, b.fresh = make(picture.Picture, (bytes.Length()+rowBytes-1)/rowBytes*rowBytes), true
			js.CopyBytesToGo(b.picture, bytes)
		}
	}
	return nil
}

func (c *canvas) Update() error { return nil }

// Layout is as small as can be, because all is drawn in DrawFinalScreen.
func (c *canvas) Layout(int, int) (int, int) { return 1, 1 }

// Draw only touches its image, or Ebiten would skip the frame.
func (c *canvas) Draw(offscreen *ebiten.Image) { offscreen.Clear() }

// DrawFinalScreen draws in device pixels, so the grid is sharp at any pixel ratio.
func (c *canvas) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	if len(c.boards) == 0 || c.boards[0].picture == nil {
		return
	}
	background := c.boards[0].picture.Background()
	screen.Fill(color.RGBA{background[0], background[1], background[2], 255})
	for _, b := range c.boards {
		if b.picture != nil && b.cell > 0 {
			b.draw(screen, c.shader)
		}
	}
	c.host.Call("drawn")
}

// draw takes two triangles: the shader finds each pixel's cell and wedge, so a frame costs the same for any world.
func (b *board) draw(screen ebiten.FinalScreen, shader *ebiten.Shader) {
	b.upload()
	rows, cols, wedges := b.picture.Size()
	ratio, background := ebiten.Monitor().DeviceScaleFactor(), b.picture.Background()
	var corners []ebiten.Vertex
	for _, corner := range []image.Point{{0, 0}, {cols, 0}, {0, rows}, {cols, rows}} {
		corners = append(corners, ebiten.Vertex{
			DstX: float32(ratio * (b.x + b.cell*float64(corner.X))), DstY: float32(ratio * (b.y + b.cell*float64(corner.Y))),
			Custom0: float32(corner.X), Custom1: float32(corner.Y),
		})
	}
	screen.DrawTrianglesShader(corners, []uint16{0, 1, 2, 1, 2, 3}, shader, &ebiten.DrawTrianglesShaderOptions{
		Images: [4]*ebiten.Image{b.texture}, Blend: ebiten.BlendCopy,
		Uniforms: map[string]any{
			"Size": []float32{float32(cols), float32(rows)}, "Wedges": float32(wedges), "Cell": float32(b.cell), "Ratio": float32(ratio),
			"Background": []float32{float32(background[0]) / 255, float32(background[1]) / 255, float32(background[2]) / 255},
		},
	})
}

func (b *board) upload() {
	if !b.fresh {
		return
	}
	bounds := image.Rect(0, 0, textureWidth, len(b.picture)/picture.Texel/textureWidth)
	if b.texture != nil && b.texture.Bounds() != bounds {
		b.texture.Deallocate()
		b.texture = nil
	}
	if b.texture == nil {
		b.texture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	b.texture.WritePixels(b.picture)
	b.fresh = false
}
