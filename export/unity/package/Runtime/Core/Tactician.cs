using System;

namespace Surefoot
{
    // Chooses the wills of a run's adversaries.
    sealed class Tactician
    {
        public readonly Random Random;

        public Tactician(int seed) { Random = new Random(seed); }

        public void Choose(Run run, Tactic tactic)
        {
            for (int i = 0; i < run.Wills.Length; i++) run.Wills[i] = Will(run, i, tactic);
        }

        long Will(Run run, int foe, Tactic tactic)
        {
            Track track = run.World.Roamers[foe].Track;
            long distance = run.Distance(foe), last = run.Wills[foe];
            switch (tactic)
            {
                case Tactic.Chase: return -distance;
                case Tactic.Intercept: return run.State.VX * run.World.File.player.tick_rate / 2 - distance;
                case Tactic.Flee: return distance < 0 ? -track.Speed : track.Speed;
                case Tactic.Patrol: return run.Foes[foe] == track.Range.X1 || (last < 0 && run.Foes[foe] != track.Range.X0) ? -track.Speed : track.Speed;
                case Tactic.Random: return Random.Next(10) == 0 ? track.Speed * Random.Next(-2, 3) / 2 : last;
                default: return 0;
            }
        }
    }
}
