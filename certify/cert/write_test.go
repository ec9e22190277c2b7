package cert

import "testing"

func TestOnlyTheOuterLevelsGetLines(t *testing.T) {
	const want = `{
  "format": "a \"[{ , :",
  "level": {
    "start": {"x":1,"y":2},
    "goals": [[1,2],[3,4]],
    "shapes": [
      {"id":"a","path":[{"t":0}]},
      {"id":"b"}
    ]
  },
  "chunks": [
    {
      "level": {
        "start": {"x":1},
        "shapes": [
          {"id":"c"}
        ]
      }
    }
  ]
}
`
	const compact = `{"format":"a \"[{ , :","level":{"start":{"x":1,"y":2},"goals":[[1,2],[3,4]],` +
		`"shapes":[{"id":"a","path":[{"t":0}]},{"id":"b"}]},"chunks":[{"level":{"start":{"x":1},"shapes":[{"id":"c"}]}}]}`
	got, err := layOut([]byte(compact))
	if err != nil || string(got) != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}
