using System;
using System.Collections.Generic;
using static Surefoot.Units;

namespace Surefoot
{
    // The free space between a floor and the solid ceiling above it. A one-way floor starts a new layer under the same ceiling.
    sealed class Layer
    {
        public Line Floor, Ceiling;
        // The floor's index among the world's pieces, or Airborne if it is too steep to stand on.
        public int Piece = State.Airborne;
        public bool OneWay;

        public long Fit(long x, long y) => Clamp(y, Floor.Height(x), Ceiling.Height(x));
    }

    // An upright strip, from X0 to X1 included, in which no edge starts, ends or crosses another.
    sealed class Slab
    {
        public long X0, X1;
        // From the bottom up.
        public Layer[] Layers = { };

        public long End(long direction) => direction > 0 ? X1 : X0;

        // The layer that holds the fine height y at x, or -1 if that is more than a Seam inside a solid.
        public int LayerAt(long x, long y)
        {
            int i = Under(x, y);
            return i < 0 || y > Layers[i].Ceiling.At(x) + FineSeam ? -1 : i;
        }

        // The highest floor that is at most a Seam above the fine height y, or -1.
        public int Under(long x, long y)
        {
            int low = 0, high = Layers.Length;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (Layers[middle].Floor.At(x) - FineSeam <= y) low = middle + 1;
                else high = middle;
            }
            return low - 1;
        }

        // The layer at i or, for a body that passes one-way floors, the solid one under it.
        public Layer SolidBelow(int i, bool passOneWay)
        {
            while (passOneWay && Layers[i].OneWay) i--;
            return Layers[i];
        }

        // Sweeps from left to right over the edges, and returns slabs that cover every x.
        public static List<Slab> Cut(List<Edge> edges)
        {
            // Bedrock and a lid give every layer a floor and a ceiling.
            edges.Add(new Edge(Line.Flat(-Far), -Far, Far, -1));
            edges.Add(new Edge(Line.Flat(Far), -Far, Far, 1));
            edges.Sort((a, b) => a.X0.CompareTo(b.X0));
            var slabs = new List<Slab> { new Slab { X0 = -2 * Far, X1 = -Far - 1 } };
            var active = new List<Edge>();
            int next = 0;
            for (long x = -Far; x < Far; x = slabs[slabs.Count - 1].X1 + 1)
            {
                active.RemoveAll(e => e.X1 <= x);
                for (; next < edges.Count && edges[next].X0 <= x; next++) active.Add(edges[next]);
                SortUpward(active, x);
                long last = LastUnchanged(active, x);
                if (next < edges.Count) last = Math.Min(last, edges[next].X0 - 1);
                Layer[] layers = Stack(active, x);
                Slab previous = slabs[slabs.Count - 1];
                if (SameLayers(previous.Layers, layers, x)) previous.X1 = last;
                else slabs.Add(new Slab { X0 = x, X1 = last, Layers = layers });
            }
            slabs.Add(new Slab { X0 = Far, X1 = 2 * Far });
            return slabs;
        }

        // Orders the edges by height just right of x. It inserts, because the order hardly changes from slab
        // to slab. Among equals, undersides come first, so that solids that touch leave no layer between them.
        static void SortUpward(List<Edge> edges, long x)
        {
            for (int i = 1; i < edges.Count; i++)
            {
                for (int j = i; j > 0; j--)
                {
                    Edge a = edges[j - 1], b = edges[j];
                    long rise = b.Line.At(x).CompareTo(a.Line.At(x)), spread = b.Line.Slope - a.Line.Slope;
                    if (rise != 0 ? rise > 0 : spread != 0 ? spread > 0 : a.Winding >= b.Winding) break;
                    edges[j - 1] = b;
                    edges[j] = a;
                }
            }
        }

        // The last x at which the sorted edges all go on, in the same order.
        static long LastUnchanged(List<Edge> edges, long x)
        {
            long last = Far;
            for (int i = 0; i < edges.Count; i++)
            {
                last = Math.Min(last, edges[i].X1 - 1);
                if (i == 0) continue;
                Line lower = edges[i - 1].Line, upper = edges[i].Line;
                if (lower.Slope > upper.Slope) last = Math.Min(last, x + (upper.At(x) - lower.At(x)) / (lower.Slope - upper.Slope));
            }
            return last;
        }

        static Layer[] Stack(List<Edge> edges, long x)
        {
            var layers = new List<Layer>();
            int depth = 1, open = 0;
            foreach (Edge e in edges)
            {
                depth += e.Winding;
                if (depth < 0) throw new FormatException("a polygon crosses itself; reorder its points, or split it in two");
                if (depth == 0 && (open == layers.Count || !e.Line.Same(layers[layers.Count - 1].Floor, x)))
                    layers.Add(new Layer { Floor = e.Line, OneWay = e.Winding == 0 });
                else if (depth == 1 && e.Winding == 1)
                    for (; open < layers.Count; open++) layers[open].Ceiling = e.Line;
            }
            return layers.ToArray();
        }

        static bool SameLayers(Layer[] a, Layer[] b, long x)
        {
            bool same = a.Length == b.Length;
            for (int i = 0; same && i < a.Length; i++)
                same = a[i].OneWay == b[i].OneWay && a[i].Floor.Same(b[i].Floor, x) && a[i].Ceiling.Same(b[i].Ceiling, x);
            return same;
        }
    }
}
