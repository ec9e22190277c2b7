using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    // A convex region that the body can touch and pass through.
    sealed class Zone
    {
        const int AxisBits = 24;

        // A zone that moves is met in its own frame, where it stays at home. Its extent holds it wherever it goes.
        public readonly Area Bounds, Extent;
        // Null for one that keeps still.
        public readonly Track Track;
        // An index into the level's shapes, or into its goals.
        public readonly int Shape;
        // Its place in its list.
        public int Index;
        readonly Vec[] corners;
        readonly List<Vec> axes = new List<Vec>();

        public Zone(int shape, Vec[] polygon, Track track = null)
        {
            Shape = shape;
            Track = track;
            Bounds = Area.Around(polygon);
            Area range = track == null ? new Area() : track.Range;
            Extent = new Area(Bounds.X0 + range.X0, Bounds.Y0 + range.Y0, Bounds.X1 + range.X1, Bounds.Y1 + range.Y1);
            for (int i = 0; i < polygon.Length; i++)
            {
                Vec a = polygon[i], b = polygon[(i + 1) % polygon.Length];
                if (a.X != b.X && a.Y != b.Y) axes.Add(Normal(a, b));
            }
            corners = axes.Count > 0 ? polygon : Bounds.Corners();
        }

        // A position as the zone sees it, once so many ticks have been played.
        public Vec Framed(Vec p, long clock) => Track == null ? p : p.Minus(Track.Offset(clock));

        // Whether the body stays out of the zone as it moves straight from one point to another. They may abut.
        public bool ClearedBy(Body body, Vec from, Vec to)
        {
            if (Bounds.X0 >= Math.Max(from.X, to.X) + body.HalfWidth || Bounds.X1 <= Math.Min(from.X, to.X) - body.HalfWidth) return true;
            if (Bounds.Y0 >= Math.Max(from.Y, to.Y) + body.Height || Bounds.Y1 <= Math.Min(from.Y, to.Y)) return true;
            foreach (Vec axis in axes)
                if (ApartAlong(axis, body, from, to)) return true;
            return !from.Is(to) && ApartAlong(Normal(from, to), body, from, to);
        }

        static Vec Normal(Vec a, Vec b)
        {
            long dx = b.X - a.X, dy = b.Y - a.Y, length = Math.Abs(dx) + Math.Abs(dy);
            return new Vec((-dy << AxisBits) / length, (dx << AxisBits) / length);
        }

        bool ApartAlong(Vec axis, Body body, Vec from, Vec to)
        {
            long zoneLow = long.MaxValue, zoneHigh = long.MinValue;
            foreach (Vec corner in corners)
            {
                zoneLow = Math.Min(zoneLow, Shadow(axis, corner));
                zoneHigh = Math.Max(zoneHigh, Shadow(axis, corner));
            }
            long a = Shadow(axis, from), b = Shadow(axis, to), across = Math.Abs(axis.X) * body.HalfWidth;
            return Math.Min(a, b) + Math.Min(axis.Y, 0) * body.Height - across >= zoneHigh
                || Math.Max(a, b) + Math.Max(axis.Y, 0) * body.Height + across <= zoneLow;
        }

        long Shadow(Vec axis, Vec p) => axis.X * (p.X - Bounds.X0) + axis.Y * (p.Y - Bounds.Y0);
    }

    // Zones in order of their left sides.
    sealed class Zones
    {
        readonly Zone[] zones;
        // The greatest X1 of each zone and those before it.
        readonly long[] reach;

        public Zones(IEnumerable<Zone> unordered)
        {
            zones = unordered.OrderBy(z => z.Extent.X0).ToArray();
            reach = new long[zones.Length];
            for (int i = 0; i < zones.Length; i++)
            {
                zones[i].Index = i;
                reach[i] = Math.Max(zones[i].Extent.X1, i > 0 ? reach[i - 1] : long.MinValue);
            }
        }

        public int Count => zones.Length;

        public Zone this[int index] => zones[index];

        // Fills the list with a part of the zones that has every one between x0 and x1, and returns it.
        public List<Zone> Near(long x0, long x1, List<Zone> near)
        {
            int first = 0, high = zones.Length;
            while (first < high)
            {
                int middle = (first + high) / 2;
                if (reach[middle] < x0) first = middle + 1;
                else high = middle;
            }
            near.Clear();
            for (int i = first; i < zones.Length && zones[i].Extent.X0 <= x1; i++) near.Add(zones[i]);
            return near;
        }
    }
}
