package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/surefoot-pcg/surefoot/internal/testenv"
)

// refusalCaps allows 1 GB of memory and 10 s of CPU time. Past either, the system ends the process.
const refusalCaps = "ulimit -d 1048576 && ulimit -t 10"

func listOf(element string, n int) string { return strings.Repeat(element+",", n-1) + element }

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return strings.TrimSuffix(text.String(), ",")
}

func levelWith(fields, after string) string {
	return `{"format":"surefoot/1","level":{"width":900000,"height":900,"start":{"x":50,"y":64}` + fields + `}` + after + `}`
}

func shapesOf(shapes string) string { return levelWith(`,"shapes":[`+shapes+`]`, "") }

func mapWith(size int, inside string) string {
	return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="16" tileheight="16">%s</map>`, size, inside)
}

func packedLayer(size int, compression string, data []byte) string {
	return mapWith(size, fmt.Sprintf(`<layer name="Ground" width="%d" height="%[1]d"><data encoding="base64" compression="%s">%s</data></layer>`,
		size, compression, base64.StdEncoding.EncodeToString(data)))
}

// The bombs are 4 GB of zeros, as streams of a megabyte each.
func gzipBomb() []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(make([]byte, 1<<20))
	_ = w.Close()
	return bytes.Repeat(packed.Bytes(), 4096)
}

func zstdBomb() []byte { return bytes.Repeat(zstd.EncodeTo(nil, make([]byte, 1<<20)), 4096) }

const (
	triangle = `"points":[{"x":0,"y":0},{"x":9,"y":0},{"x":9,"y":9}]`
	scene    = "[gd_scene format=3]\n[node name=\"Level\" type=\"Node2D\"]\n"
)

// These are the limits on size in docs/limits.md. Those that need a large file are long tests.
func TestInputPastALimitIsRefusedUnderCaps(t *testing.T) {
	t.Parallel()
	repeat := strings.Repeat
	for _, c := range []struct {
		command, file, want string
		long                bool
		text                func() string
	}{
		{"verify", "large.json", "larger than 128 MB", true, nil},
		{"certify", "large.tmx", "128 MB", true, nil},
		{"studio", "large.txt", "larger than 128 MB", true, nil},
		{"studio", "huge.toml", "larger than", true, nil},
		{"generate", "large.toml", "larger than 512 kB", false, nil},
		{"generate", "deep-lists.toml", "nested", false, func() string { return "a=" + repeat("[", 250_000) + repeat("]", 250_000) }},
		{"generate", "deep-tables.toml", "nested", false, func() string { return "a=" + repeat("{a=", 120_000) + "1" + repeat("}", 120_000) }},
		{"generate", "deep-keys.toml", "nested", false, func() string { return repeat("a.", 250_000) + "a=1" }},
		{"generate", "long-table.toml", "key", false, func() string { return "[" + repeat("a", 250_000) + "]\n" + numbered("k%d=1\n", 25_000) }},
		{"verify", "deep.json", "must be an object", false, func() string { return shapesOf(repeat("[", 1_000_000)) }},
		{"verify", "objects.json", "objects", true, func() string { return shapesOf(listOf("{}", 10_000_000)) }},
		{"verify", "segments.json", "objects", true, func() string { return levelWith("", `,"certificate":{"segments":[`+listOf("{}", 3_000_000)+`]}`) }},
		{"verify", "most-segments.json", "certificate", true, func() string { return levelWith("", `,"certificate":{"segments":[`+listOf("{}", 499_000)+`]}`) }},
		{"verify", "texts.json", "objects", true, func() string { return levelWith("", `,"certificate":{"unreachable":[`+listOf(`""`, 10_000_000)+`]}`) }},
		{"verify", "wide.json", "level.width", false, func() string { return strings.Replace(levelWith("", ""), "900000", "1000001", 1) }},
		{"verify", "shape.json", "20001 points", false, func() string { return shapesOf(`{"id":"a","kind":"solid","points":[` + listOf("{}", 20_001) + `]}`) }},
		{"verify", "vertices.json", "more than 1000000 vertices", true, func() string {
			return shapesOf(numbered(`{"id":"%d","kind":"one_way","points":[`+numbered(`{"x":%d},`, 10_000)+`]},`, 101))
		}},
		{"verify", "goals.json", "more than 1000 goals", false, func() string { return levelWith(`,"goals":[`+listOf("{}", 1001)+`]`, "") }},
		{"verify", "power-ups.json", "more than 64 power-ups", false, func() string {
			return shapesOf(numbered(`{"id":"%d","kind":"item","effect":{"jump_speed":1},`+triangle+`},`, 65))
		}},
		{"verify", "zones.json", "more than 10000 zones", false, func() string {
			return shapesOf(numbered(`{"id":"%d","kind":"zone","effect":{"gravity_scale":0.5},"points":[{},{"x":9},{"x":9,"y":9},{"y":9}]},`, 10_001))
		}},
		{"verify", "encounters.json", "level.encounters", false, func() string { return levelWith(`,"encounters":[`+listOf("{}", 1001)+`]`, "") }},
		{"verify", "chunks.json", "more than 1024 chunks", false, func() string {
			return levelWith("", `,"certificate":{"verdict":"proven","model":1,"endless":{},"camera":{}},"chunks":[`+listOf("{}", 1025)+`]`)
		}},
		{"certify", "overlaps.json", "overlap too much", true, func() string {
			return shapesOf(numbered(`{"id":"%[1]d","kind":"solid","points":[{"x":%[1]d,"y":200},{"x":800000,"y":200},{"x":800000,"y":%[1]d.5}]},`, 20_000))
		}},
		{"certify", "wide.txt", "wide or high", false, func() string { return repeat("#", 100_000) }},
		{"certify", "things.txt", "more than 250000 separate things", true, func() string { return "S.G\n" + repeat(repeat("#.", 500)+"\n"+repeat(".#", 500)+"\n", 300) }},
		{"certify", "tiles.txt", "more than 16000000 tiles", true, func() string { return repeat(repeat(".", 10_000)+"\n", 1601) }},
		{"certify", "tiles.tmx", "more than 16000000 tiles", false, func() string { return packedLayer(4001, "gzip", gzipBomb()) }},
		{"certify", "gzip.tmx", "tiles", false, func() string { return packedLayer(100, "gzip", gzipBomb()) }},
		{"certify", "zstd.tmx", "tiles", false, func() string { return packedLayer(100, "zstd", zstdBomb()) }},
		{"certify", "objects.tmx", "more than 500000 objects", true, func() string { return mapWith(9, "<objectgroup>"+repeat("<object/>", 5_000_000)+"</objectgroup>") }},
		{"certify", "things.tmx", "more than 250000", true, func() string { return mapWith(9, "<objectgroup>"+repeat("<object/>", 490_000)+"</objectgroup>") }},
		{"certify", "objects.tmj", "more than", true, func() string {
			return `{"type":"map","orientation":"orthogonal","tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup","objects":[` + listOf("{}", 10_000_000) + `]}]}`
		}},
		{"certify", "deep.tmx", "nested more than 100", false, func() string { return mapWith(9, repeat("<group>", 101)+repeat("</group>", 101)) }},
		{"certify", "deeper.tmx", "max depth", false, func() string { return mapWith(9, repeat("<group>", 200_000)+repeat("</group>", 200_000)) }},
		{"certify", "uses.tmx", "counting each use", true, func() string {
			return mapWith(9, `<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="1"><tile id="0"><properties>`+numbered(`<property name="p%d"/>`, 5000)+
				`</properties></tile></tileset><objectgroup>`+repeat(`<object gid="1"/>`, 5000)+"</objectgroup>")
		}},
		{"certify", "paths.tmx", "points in the paths", true, func() string {
			return mapWith(9, `<objectgroup name="Ground"><object y="100" width="99" height="9"/><object id="1"><polyline points="0,0 `+numbered("%d,0 ", 9000)+`"/></object>`+
				repeat(`<object width="9" height="9"><properties><property name="path" type="object" value="1"/><property name="speed" value="50"/></properties></object>`, 200)+"</objectgroup>")
		}},
		{"certify", "tilesets.tmx", "more than 1000 tilesets", false, func() string { return mapWith(9, numbered(`<tileset firstgid="%d"/>`, 1001)) }},
		{"certify", "rooms.ldtk", "more than 2000", false, func() string { return `{"jsonVersion":"1.5.3","defs":{},"levels":[` + listOf("{}", 2001) + `]}` }},
		{"certify", "objects.ldtk", "more than", true, func() string { return `{"jsonVersion":"1.5.3","defs":{},"levels":[` + listOf("{}", 10_000_000) + `]}` }},
		{"certify", "deep.tscn", "nested more than 100", false, func() string {
			text := scene + "[node name=\"a\" type=\"Node2D\" parent=\".\"]\n"
			for depth := range 101 {
				text += "[node name=\"a\" type=\"Node2D\" parent=\"a" + repeat("/a", depth) + "\"]\n"
			}
			return text
		}},
		{"certify", "nodes.tscn", "more than 250000", true, func() string { return scene + numbered("[node name=\"n%d\" parent=\".\"]\n", 250_001) }},
		{"certify", "properties.tscn", "too many properties", true, func() string { return scene + repeat("a=1\n", 4_000_001) }},
		{"certify", "vertices.tscn", "vertices", true, func() string {
			return scene + "[node name=\"a\" type=\"StaticBody2D\" parent=\".\"]\n[node name=\"b\" type=\"CollisionPolygon2D\" parent=\"a\"]\n" +
				"polygon = PackedVector2Array(" + listOf("0", 50_000_000) + ")\n"
		}},
		{"certify", "vertices.tmx", "4000000 points", true, func() string {
			return mapWith(9, `<objectgroup name="Ground"><object><polygon points="`+repeat("0,0 ", 25_000_000)+`"/></object></objectgroup>`)
		}},
	} {
		if c.long && !testenv.Full {
			continue
		}
		t.Run(c.file, func(t *testing.T) {
			dir := t.TempDir()
			path, text := filepath.Join(dir, c.file), ""
			if c.text != nil {
				text = c.text()
			}
			err := os.WriteFile(path, []byte(text), 0o666)
			if c.text == nil && err == nil {
				err = os.Truncate(path, 4<<30)
			}
			if err != nil {
				t.Fatal(err)
			}
			out, code := capped(t, dir, refusalCaps, c.command+" "+c.file)
			if code != int(exitError) || len(out) > 1000 || !strings.Contains(out, c.file) || !strings.Contains(strings.ReplaceAll(out, c.file, ""), c.want) || !strings.Contains(out, "hint: ") {
				t.Errorf("want a refusal with %q and a hint, but got exit code %d and\n%.300s", c.want, code, out)
			}
		})
	}
}
