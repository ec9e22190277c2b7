using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Surefoot
{
    // The gizmos of a proof: its take-off windows, the arcs of its earliest and latest runs, where things move, and which key opens which door.
    sealed class Overlay
    {
        const long PostHeight = 12 * Units.Pixel;

        public readonly World World;
        readonly Rehearsal early, late;
        readonly List<Vec> windows = new List<Vec>(), tracks = new List<Vec>(), locks = new List<Vec>();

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
            for (int shape = 0; shape < world.Tracks.Length; shape++)
            {
                Track track = world.Tracks[shape];
                Vec[] places = track == null ? new Vec[0] : track.Places ?? new[] { new Vec(track.Range.X0, 0), new Vec(track.Range.X1, 0) };
                for (int i = 1; i < places.Length; i++) tracks.AddRange(new[] { Middle(shape, places[i - 1]), Middle(shape, places[i]) });
                foreach (int door in world.DoorsOf[shape]) locks.AddRange(new[] { Middle(shape, new Vec()), Middle(door, new Vec()) });
            }
        }

        Vec Middle(int shape, Vec offset)
        {
            Area bounds = Area.Around(World.File.level.shapes[shape].points.Select(p => new Vec(p))).Moved(offset);
            return new Vec((bounds.X0 + bounds.X1) / 2, (bounds.Y0 + bounds.Y1) / 2);
        }

        public void Draw(SurefootLevel level)
        {
            Draw(level, early.Arcs, new Color(0.2f, 0.7f, 1));
            Draw(level, late.Arcs, new Color(1, 0.6f, 0.1f));
            Draw(level, windows, new Color(0.2f, 1, 0.4f));
            Draw(level, tracks, new Color(1, 1, 1));
            Draw(level, locks, new Color(1, 0.9f, 0.2f));
        }

        static void Draw(SurefootLevel level, List<Vec> pairs, Color colour)
        {
            Gizmos.color = colour;
            for (int i = 0; i < pairs.Count; i += 2) Gizmos.DrawLine(level.ToWorld(pairs[i]), level.ToWorld(pairs[i + 1]));
        }
    }
}
