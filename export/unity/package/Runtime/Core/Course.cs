using System;
using System.Collections.Generic;
using static Surefoot.Units;

namespace Surefoot
{
    // One playthrough of a pack. It picks chunks ahead of the player and drops those behind. A run is
    // always in one chunk's own world and coordinates, and is handed on to the next across their apron.
    sealed class Course
    {
        // What a finished chunk and a death do to the built-in estimate. They balance at one death in two chunks.
        const double Reward = 0.05, Penalty = 0.1;

        // The indexes of the chunks that are laid, from left to right, and the place among them of the one being played.
        public readonly List<int> Laid = new List<int>();
        public int Current { get; private set; }
        public long Passed { get; private set; }
        // How far the coordinates have been moved back in all.
        public long Travelled { get; private set; }
        public double Skill { get; private set; }

        readonly World[] worlds;
        readonly DirectorFigures figures;
        readonly Director director;
        readonly Func<double, double> estimate;
        readonly long apron;

        // The estimate is given the built-in one, and is called once for each chunk.
        public Course(Pack pack, World[] worlds, int seed, Func<double, double> estimate)
        {
            this.worlds = worlds;
            this.estimate = estimate;
            figures = pack.certificate.endless.director;
            director = new Director(figures, Array.ConvertAll(pack.chunks, c => c.difficulty), seed);
            apron = Fixed(pack.level.width);
            Skill = figures.opening;
            LayNext();
        }

        // Where a laid chunk begins, in the coordinates of the one being played.
        public long Offset(int place)
        {
            long x = 0;
            for (int i = Math.Min(place, Current); i < Math.Max(place, Current); i++) x += Fixed(worlds[Laid[i]].File.level.width) - apron;
            return place < Current ? -x : x;
        }

        // Keeps chunks laid for as far as can be seen on either side of x, and returns how many it dropped from the left.
        public int Stream(long x, long sight)
        {
            while (Offset(Laid.Count) + apron < x + sight) LayNext();
            int dropped = 0;
            for (; Current > 0 && Offset(1) < -sight; Current--, dropped++) Laid.RemoveAt(0);
            return dropped;
        }

        // No proven run is this far on before it has reached the join.
        public bool HasCrossed(Run run) => run.State.X >= Offset(Current + 1) + apron - apron / 4;

        // Returns the run in the next chunk that goes on from one on the apron before it.
        public Run HandOn(Run run)
        {
            if (Current + 1 == Laid.Count) LayNext();
            long stride = Offset(Current + 1);
            var next = new Run(worlds[Laid[++Current]]) { State = run.State };
            next.State.X -= stride;
            // The ground here is a copy of the ground there, under another index.
            if (run.State.Grounded) next.State.Piece = next.Stage.Terrain.GroundNear(next.State.Feet, Seam);
            Passed++;
            Travelled += stride;
            Learn(Reward);
            return next;
        }

        public void NoteDeath() => Learn(-Penalty);

        void Learn(double change) => Skill = Math.Min(Math.Max(Skill + change, figures.easiest), figures.hardest);

        void LayNext() => Laid.Add(director.Pick(estimate(Skill)));
    }
}
