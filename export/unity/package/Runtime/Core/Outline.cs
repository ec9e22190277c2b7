using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.Units;

namespace Surefoot
{
    // A part of the outline of a grown shape, from X0 up to but not including X1.
    sealed class Edge
    {
        public readonly Line Line;
        public readonly long X0, X1;
        // What crossing it upward adds to the depth in solids: 1 for an underside, -1 for a top, 0 for a one-way floor.
        public readonly int Winding;

        public Edge(Line line, long x0, long x1, int winding)
        {
            Line = line;
            X0 = x0;
            X1 = x1;
            Winding = winding;
        }
    }

    // The model moves only a point, the middle of the feet, so each solid is grown by the body instead.
    static class Outline
    {
        // Keeps the rounding of a slope from adding up to a Seam.
        const long LongestEdge = 8192 * Pixel;

        // Rounds a polygon, drops its repeated points and fixes its winding.
        public static List<Vec> Anticlockwise(Point[] polygon, Vec offset)
        {
            var points = new List<Vec>(polygon.Length);
            foreach (Point point in polygon)
            {
                Vec p = new Vec(point).Moved(offset.X, offset.Y);
                if (points.Count == 0 || !p.Is(points[points.Count - 1])) points.Add(p);
            }
            if (points.Count > 1 && points[0].Is(points[points.Count - 1])) points.RemoveAt(points.Count - 1);
            // Areas outgrow 64 bits, and a decimal holds 96 exactly.
            decimal area = 0;
            for (int i = 0; i < points.Count; i++)
            {
                Vec a = points[i], b = points[(i + 1) % points.Count];
                area += (decimal)a.X * b.Y - (decimal)a.Y * b.X;
            }
            if (area < 0) points.Reverse();
            return points;
        }

        public static bool IsConvex(List<Vec> points) =>
            !points.Where((a, i) => TurnsRight(a, points[(i + 1) % points.Count], points[(i + 2) % points.Count])).Any();

        // Cuts a polygon into upright trapezoids. Growing it by a Seam keeps rounding from losing its thin parts.
        public static IEnumerable<Vec[]> Trapezoids(List<Vec> points)
        {
            foreach (Slab s in Slab.Cut(Grow(points.ConvertAll(p => p.Moved(0, Seam)), 1, 2 * Seam)))
            {
                for (int i = 1; i < s.Layers.Length; i++)
                {
                    Line bottom = s.Layers[i - 1].Ceiling, top = s.Layers[i].Floor;
                    long x0 = s.X0, x1 = s.X1 + 1;
                    yield return new[] { new Vec(x0, bottom.Height(x0)), new Vec(x1, bottom.Height(x1)), new Vec(x1, top.Height(x1)), new Vec(x0, top.Height(x0)) };
                }
            }
        }

        // The outline of the places where the feet cannot be, for a box that must stay out of the polygon.
        //
        // Each side moves out to where the box touches it. Where one side faces right and the next
        // faces left, a flat edge as wide as the box joins them.
        public static List<Edge> Grow(List<Vec> points, long halfWidth, long height)
        {
            var edges = new List<Edge>();
            int n = points.Count;
            if (n == 1)
            {
                Add(edges, points[0].Moved(-halfWidth, -height), points[0].Moved(halfWidth, -height));
                Add(edges, points[0].Moved(halfWidth, 0), points[0].Moved(-halfWidth, 0));
                return edges;
            }
            for (int i = 0; i < n; i++)
            {
                Vec a = points[i], b = points[(i + 1) % n], c = points[(i + 2) % n];
                Vec push = Push(a, b, halfWidth, height), next = Push(b, c, halfWidth, height);
                Add(edges, a.Moved(push.X, push.Y), b.Moved(push.X, push.Y));
                if (push.X == next.X) continue;
                // In a hollow the edge runs backward. It is sunk by a Seam, so that rounding cannot open a crack beside it.
                bool leftward = push.X > next.X;
                long dy = TurnsRight(a, b, c) ? (leftward ? Seam - height : -Seam) : (leftward ? 0 : -height);
                Add(edges, b.Moved(push.X, dy), b.Moved(next.X, dy));
            }
            return edges;
        }

        // A flat top counts as facing left, so that even a line with no thickness is widened at both ends.
        static Vec Push(Vec a, Vec b, long halfWidth, long height) =>
            new Vec(b.Y < a.Y || (b.Y == a.Y && b.X < a.X) ? -halfWidth : halfWidth, b.X > a.X ? -height : 0);

        static bool TurnsRight(Vec a, Vec b, Vec c) => (decimal)(b.X - a.X) * (c.Y - b.Y) < (decimal)(b.Y - a.Y) * (c.X - b.X);

        // Adds the edge from a to b, whose solid side is on its left.
        static void Add(List<Edge> edges, Vec a, Vec b)
        {
            if (a.X == b.X) return;
            if (a.Y != b.Y && Math.Abs(b.X - a.X) > LongestEdge)
            {
                var middle = new Vec((a.X + b.X) >> 1, (a.Y + b.Y) >> 1);
                Add(edges, a, middle);
                Add(edges, middle, b);
                return;
            }
            Vec left = a.X < b.X ? a : b, right = a.X < b.X ? b : a;
            var line = new Line(left.X, left.Y * Fine, DivRound((right.Y - left.Y) * Fine, right.X - left.X));
            edges.Add(new Edge(line, left.X, right.X, a.X < b.X ? 1 : -1));
        }
    }
}
