package route

import "github.com/surefoot-pcg/surefoot/levelgen/internal/build"

func (s *setting) layLane(*build.SetPiece) bool { return false }
