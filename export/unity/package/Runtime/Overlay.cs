using System.Collections.Generic;
using UnityEngine;

namespace Surefoot
{
    // The gizmos of a proof: its take-off windows, and the arcs of its earliest and latest runs.
    sealed class Overlay
    {
        const long PostHeight = 12 * Units.Pixel;

        public readonly World World;
        readonly Rehearsal early, late;
        readonly List<Vec> windows = new List<Vec>();

        public Overlay(World world)
        {
            World = world;
            early = new Rehearsal(world, Delays.Early);
            late = new Rehearsal(world, Delays.Late);
            for (int i = 0; i < early.Windows.Count; i += 2)
            {
                Vec a = early.Windows[i], b = early.Windows[i + 1];
                windows.AddRange(new[] { a, a.Moved(0, PostHeight), a.Moved(0, PostHeight), b.Moved(0, PostHeight), b.Moved(0, PostHeight), b });
            }
        }

        public void Draw(SurefootLevel level)
        {
            Draw(level, early.Arcs, new Color(0.2f, 0.7f, 1));
            Draw(level, late.Arcs, new Color(1, 0.6f, 0.1f));
            Draw(level, windows, new Color(0.2f, 1, 0.4f));
        }

        static void Draw(SurefootLevel level, List<Vec> pairs, Color colour)
        {
            Gizmos.color = colour;
            for (int i = 0; i < pairs.Count; i += 2) Gizmos.DrawLine(level.ToWorld(pairs[i]), level.ToWorld(pairs[i + 1]));
        }
    }
}
