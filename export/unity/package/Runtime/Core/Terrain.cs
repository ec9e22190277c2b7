using System;
using System.Collections.Generic;
using static Surefoot.Units;

namespace Surefoot
{
    // A straight stretch of ground, from X0 to X1 included.
    sealed class Piece
    {
        // What can lie past an end, other than another piece.
        public const int Ledge = -1, Wall = -2;

        public Line Line;
        public long X0, X1, LeftEffort, RightEffort;
        public int Left, Right;

        public long End(long direction) => direction > 0 ? X1 : X0;

        public int Next(long direction) => direction > 0 ? Right : Left;
    }

    // The space that the feet can be in: slabs of layers, whose walkable floors are joined into pieces.
    sealed class Terrain
    {
        public readonly List<Slab> Slabs;
        public readonly List<Piece> Pieces = new List<Piece>();
        readonly Body body;

        public Terrain(List<Edge> edges, Body body)
        {
            this.body = body;
            Slabs = Slab.Cut(edges);
            for (int s = 0; s < Slabs.Count; s++)
                for (int i = 0; i < Slabs[s].Layers.Length; i++) LayGround(s, i);
            foreach (Piece p in Pieces)
            {
                p.Left = Link(p, -1);
                p.Right = Link(p, 1);
            }
        }

        public static bool Walkable(Line floor, Body body) => Math.Abs(floor.Slope) <= body.MaxSlope && floor.Y > -Far * Fine;

        public int SlabAt(long x)
        {
            int low = 0, high = Slabs.Count - 1;
            while (low < high)
            {
                int middle = (low + high) / 2;
                if (Slabs[middle].X1 < x) low = middle + 1;
                else high = middle;
            }
            return low;
        }

        // The piece that passes nearest to a point, if that is within reach across and up, or else Airborne.
        public int GroundNear(Vec point, long reach)
        {
            int nearest = State.Airborne;
            long least = long.MaxValue;
            for (int s = SlabAt(point.X - reach); s < Slabs.Count && Slabs[s].X0 <= point.X + reach; s++)
            {
                long x = Clamp(point.X, Slabs[s].X0, Slabs[s].X1);
                foreach (Layer layer in Slabs[s].Layers)
                {
                    long drop = Math.Abs(layer.Floor.Height(x) - point.Y), distance = drop + Math.Abs(x - point.X);
                    if (layer.Piece == State.Airborne || drop > reach || distance >= least) continue;
                    nearest = layer.Piece;
                    least = distance;
                }
            }
            return nearest;
        }

        // The piece that runs along a line at x, or Airborne.
        public int PieceAlong(Line floor, long x)
        {
            Layer layer = Array.FindLast(Slabs[SlabAt(x)].Layers, l => l.Piece != State.Airborne && l.Floor.Same(floor, x));
            return layer == null ? State.Airborne : layer.Piece;
        }

        void LayGround(int s, int i)
        {
            Slab slab = Slabs[s];
            Layer layer = slab.Layers[i];
            if (!Walkable(layer.Floor, body)) return;
            int j = Beyond(s, layer.Floor, -1);
            Layer left = j >= 0 ? Slabs[s - 1].Layers[j] : null;
            if (left != null && left.Floor.Same(layer.Floor, slab.X0) && Beyond(s - 1, left.Floor, 1) == i)
            {
                layer.Piece = left.Piece;
                Pieces[left.Piece].X1 = slab.X1;
                return;
            }
            layer.Piece = Pieces.Count;
            long slope = layer.Floor.Slope;
            Pieces.Add(new Piece { Line = layer.Floor, X0 = slab.X0, X1 = slab.X1, LeftEffort = body.Effort(-slope), RightEffort = body.Effort(slope) });
        }

        int Link(Piece p, int direction)
        {
            int s = SlabAt(p.End(direction)), next = Beyond(s, p.Line, direction);
            return next < 0 ? next : Slabs[s + direction].Layers[next].Piece;
        }

        // The layer of the next slab that walking off a floor leads onto, or Ledge or Wall.
        int Beyond(int slab, Line floor, int direction)
        {
            long x = Slabs[slab].End(direction), y = floor.Height(x) * Fine;
            Slab next = Slabs[slab + direction];
            int i = next.LayerAt(x + direction, y);
            if (i < 0) return Piece.Wall;
            Line onto = next.Layers[i].Floor;
            if (onto.At(x + direction) < y - FineSeam) return Piece.Ledge;
            if (Walkable(onto, body)) return i;
            return onto.Slope * direction > 0 ? Piece.Wall : Piece.Ledge;
        }
    }
}
