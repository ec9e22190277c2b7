package smt

// ExportWithMoves is [Export] for another list of moves.
var ExportWithMoves = exportWithMoves
