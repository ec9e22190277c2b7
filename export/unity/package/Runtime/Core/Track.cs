using System;
using System.Linq;
using static Surefoot.Units;

namespace Surefoot
{
    // How far a shape is from home. It follows a path that repeats, or else it roams.
    sealed class Track
    {
        // Bounds the offsets.
        public readonly Area Range;
        // A path's waypoints. They end with the first again, at the period.
        public readonly Vec[] Places;
        // A roamer's longest move in a tick.
        public readonly long Speed;
        readonly long[] ticks;
        readonly long period, phase, waits;

        public Track(Motion motion, Body body)
        {
            period = body.Ticks(motion.period);
            phase = body.Ticks(motion.phase);
            Places = motion.path.Concat(motion.path.Take(1)).Select(p => new Vec(Fixed(p.x), Fixed(p.y))).ToArray();
            ticks = motion.path.Select(p => body.Ticks(p.t)).Concat(new[] { period }).ToArray();
            Range = Area.Around(Places);
        }

        public Track(Roaming roams, Body body)
        {
            Range = new Area(-Fixed(roams.left), 0, Fixed(roams.right), 0);
            Speed = body.Speed(roams.speed);
            waits = body.Ticks(roams.waits);
        }

        public bool Roams => Places == null;

        // Where a path has got to once so many ticks have been played.
        public Vec Offset(long clock)
        {
            long t = (clock + phase + period) % period;
            int next = 1, high = ticks.Length - 1;
            while (next < high)
            {
                int middle = (next + high) / 2;
                if (ticks[middle] <= t) next = middle + 1;
                else high = middle;
            }
            Vec a = Places[next - 1], b = Places[next];
            long done = t - ticks[next - 1], whole = ticks[next] - ticks[next - 1];
            return a.Moved((b.X - a.X) * done / whole, (b.Y - a.Y) * done / whole);
        }

        // A path's move during the tick that ends at a clock.
        public Vec Stride(long clock) => Offset(clock).Minus(Offset(clock - 1));

        // Where a roamer is after the tick that ends at a clock, if it would like to move by will.
        public long Roam(long offset, long will, long clock) =>
            clock > waits ? Clamp(offset + Clamp(will, -Speed, Speed), Range.X0, Range.X1) : offset;
    }
}
