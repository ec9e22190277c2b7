using System.Collections.Generic;

namespace Surefoot
{
    // The certificate played on the model, for drawing.
    sealed class Rehearsal
    {
        // The moves of the ticks that are spent in the air, as pairs of points.
        public readonly List<Vec> Arcs = new List<Vec>();
        // The two ends of each take-off window, as pairs of points on the ground.
        public readonly List<Vec> Windows = new List<Vec>();

        public Rehearsal(World world, Delays delays)
        {
            var run = new Run(world);
            var pilot = new Pilot(world, delays, 0);
            Segment[] segments = world.File.certificate.segments;
            int marked = -1;
            while (run.Outcome == Outcome.Playing && pilot.Failure == null)
            {
                State before = run.State;
                Buttons held = pilot.Next(Sighting.Of(before));
                if (held.Any(Buttons.Jump) && before.Grounded && pilot.Segment != marked && segments.Length > 0 && segments[pilot.Segment].window.Given)
                {
                    marked = pilot.Segment;
                    Windows.Add(WalkTo(world, before.Piece, Units.Fixed(segments[marked].window.x0)));
                    Windows.Add(WalkTo(world, before.Piece, Units.Fixed(segments[marked].window.x1)));
                }
                run.Step(held);
                if (!before.Grounded || !run.State.Grounded) Arcs.AddRange(new[] { before.Feet, run.State.Feet });
            }
        }

        static Vec WalkTo(World world, int from, long x)
        {
            Piece p = world.Terrain.Pieces[from];
            long direction = x < p.X0 ? -1 : 1;
            while ((x - p.End(direction)) * direction > 0 && p.Next(direction) >= 0) p = world.Terrain.Pieces[p.Next(direction)];
            return new Vec(x, p.Line.Height(Units.Clamp(x, p.X0, p.X1)));
        }
    }
}
