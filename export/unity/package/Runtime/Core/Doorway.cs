using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.Units;

namespace Surefoot
{
    // The places from which a segment can be played: its entry, or the ground of its approach.
    sealed class Doorway
    {
        // The stretch of the entry that has ground under it.
        public readonly long X0, X1;
        readonly Area entry, approach;
        readonly long speed;
        // The approach's rectangle may hold other ground too, from which the entry cannot be walked to.
        readonly List<Piece> ground = new List<Piece>();

        public Doorway(Stage stage, Segment segment)
        {
            entry = new Area(segment.entry);
            approach = new Area(segment.approach);
            speed = stage.Body.Speed(segment.entry.vx);
            X0 = entry.X0;
            X1 = entry.X1;
            int first = segment.approach.Given ? FirstPiece(stage.Terrain) : State.Airborne;
            if (first == State.Airborne) return;
            ground.Add(stage.Terrain.Pieces[first]);
            AddGround(stage.Terrain.Pieces, first, -1);
            AddGround(stage.Terrain.Pieces, first, 1);
            X0 = Math.Max(X0, ground.Min(p => p.X0));
            X1 = Math.Min(X1, ground.Max(p => p.X1));
        }

        // Zero for a body that is in the doorway. In an engine it may be only near.
        public long DistanceTo(Sighting body)
        {
            long x = body.Feet.X, y = body.Feet.Y, least = Far;
            if (ground.Count == 0) least = Math.Abs(Clamp(x, entry.X0, entry.X1) - x) + Math.Abs(Clamp(y, entry.Y0, entry.Y1) - y);
            foreach (Piece p in ground)
            {
                long nearest = Clamp(x, Math.Max(p.X0, approach.X0), Math.Min(p.X1, approach.X1));
                least = Math.Min(least, Math.Abs(nearest - x) + Math.Abs(p.Line.Height(nearest) - y));
            }
            return least + Math.Abs(body.VX - speed);
        }

        int FirstPiece(Terrain terrain)
        {
            for (int s = terrain.SlabAt(entry.X0); s < terrain.Slabs.Count && terrain.Slabs[s].X0 <= entry.X1; s++)
            {
                foreach (Layer layer in terrain.Slabs[s].Layers.Where(l => l.Piece != State.Airborne))
                {
                    Piece p = terrain.Pieces[layer.Piece];
                    long left = p.Line.Height(Math.Max(p.X0, entry.X0)), right = p.Line.Height(Math.Min(p.X1, entry.X1));
                    if (Math.Max(left, right) >= entry.Y0 && Math.Min(left, right) <= entry.Y1) return layer.Piece;
                }
            }
            return State.Airborne;
        }

        // Adds the pieces on one side that can be walked to and back from.
        void AddGround(List<Piece> pieces, int at, int direction)
        {
            for (int next; (next = pieces[at].Next(direction)) >= 0; at = next)
            {
                Piece p = pieces[next];
                if (p.Next(-direction) != at || p.End(-direction) != pieces[at].End(direction) + direction || p.X1 < approach.X0 || p.X0 > approach.X1) return;
                ground.Add(p);
            }
        }
    }
}
