// Package placing draws a level's plan by putting proven rooms door to door.
//
// The main path is laid first, a room at a time, and backs up where nothing fits (path.go). Side rooms are then hung on
// spare doors, with the keys in some, and doors that happen to face each other are joined in loops (branches.go). What is
// placed keeps rock between itself and all else (map.go). The route is the rooms' own passages, moved into place (draft.go).
package placing
