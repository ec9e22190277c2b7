package batch

// ballast is never touched, so it takes address space and no memory.
var ballast []byte

// PaceCollector makes the garbage collector wait for 16 MB more between runs. A level's live data
// is so small that it would otherwise run every ten levels. A higher GOGC would do the same, but
// would also multiply the memory that a large file takes. It is for programs, not for libraries.
func PaceCollector() {
	if ballast == nil {
		ballast = make([]byte, 16<<20)
	}
}
