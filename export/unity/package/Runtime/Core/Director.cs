using System;
using System.Linq;

namespace Surefoot
{
    [Serializable]
    sealed class DirectorFigures
    {
        public double easiest = 0, hardest = 0, opening = 0, rate = 0;
    }

    // Picks the chunks of an endless level by following an estimate. It must pick just as Surefoot's own does.
    sealed class Director
    {
        const long Whole = 1000000;
        // Park and Miller's random numbers.
        const long Multiplier = 48271, Modulus = int.MaxValue;

        readonly long easiest, hardest, rate;
        readonly long[] difficulties;
        long aim, random;
        int last = -1;

        public Director(DirectorFigures figures, double[] difficulties, int seed)
        {
            easiest = Millionths(figures.easiest);
            hardest = Millionths(figures.hardest);
            rate = Millionths(figures.rate);
            this.difficulties = Array.ConvertAll(difficulties, Millionths);
            random = (seed % (Modulus - 1) + Modulus - 1) % (Modulus - 1) + 1;
        }

        // Returns the index of the next chunk. An estimate that is not a number leaves the aim where it is.
        public int Pick(double estimate)
        {
            long wanted = Units.Clamp(double.IsNaN(estimate) ? aim : Millionths(Math.Min(Math.Max(estimate, 0), 1)), easiest, hardest);
            aim = last < 0 ? wanted : aim + Units.Clamp(wanted - aim, -rate, rate);
            long least = difficulties.Min(d => Math.Abs(d - aim));
            int[] nearest = Enumerable.Range(0, difficulties.Length).Where(i => i != last && Math.Abs(difficulties[i] - aim) == least).ToArray();
            random = random * Multiplier % Modulus;
            // A chunk comes twice running only if no other is as near.
            if (nearest.Length > 0) last = nearest[random % nearest.Length];
            return last;
        }

        static long Millionths(double difficulty) => Units.Round(difficulty * Whole);
    }
}
