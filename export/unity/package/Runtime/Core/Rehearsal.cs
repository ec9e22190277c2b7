using System.Collections.Generic;

namespace Surefoot
{
    // The certificate played on the model, for drawing.
    sealed class Rehearsal
    {
        // The moves of the ticks that are spent in the air or on a moving platform, as pairs of points.
        public readonly List<Vec> Arcs = new List<Vec>();
        // The two ends of each take-off window, as pairs of points on the ground.
        public readonly List<Vec> Windows = new List<Vec>();

        public Rehearsal(World world, Delays delays)
        {
            var run = new Run(world);
            var pilot = new Pilot(run, delays, 0);
            var adversaries = new Tactician(0);
            Segment[] segments = world.File.certificate.segments;
            int marked = -1;
            while (run.Outcome == Outcome.Playing)
            {
                State before = run.State;
                Buttons held = pilot.Next(Sighting.Of(before));
                if (pilot.Failure != null) return;
                if (held.Any(Buttons.Jump) && before.Grounded && pilot.Segment != marked && segments.Length > 0 && segments[pilot.Segment].window.Given)
                {
                    marked = pilot.Segment;
                    Windows.Add(WalkTo(run.Stage.Terrain, before.Piece, Units.Fixed(segments[marked].window.x0)));
                    Windows.Add(WalkTo(run.Stage.Terrain, before.Piece, Units.Fixed(segments[marked].window.x1)));
                }
                adversaries.Choose(run, Tactic.Chase);
                run.Step(held);
                if (!before.Grounded || !run.State.Grounded) Arcs.AddRange(new[] { before.Feet, run.State.Feet });
            }
        }

        static Vec WalkTo(Terrain terrain, int from, long x)
        {
            Piece p = terrain.Pieces[from];
            long direction = x < p.X0 ? -1 : 1;
            while ((x - p.End(direction)) * direction > 0 && p.Next(direction) >= 0) p = terrain.Pieces[p.Next(direction)];
            return new Vec(x, p.Line.Height(Units.Clamp(x, p.X0, p.X1)));
        }
    }
}
