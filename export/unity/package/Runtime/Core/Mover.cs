using System;
using static Surefoot.Units;

namespace Surefoot
{
    // What happened to the body during a tick's move. With none of these, it flew freely or walked on.
    [Flags]
    enum Contact
    {
        None = 0,
        Landed = 1,
        WalkedOff = 2,
        HitWall = 4,
        HitCeiling = 8,
        // A contact that engines do not agree on, and that proofs avoid.
        Glanced = 16,
        // A contact with a moving solid other than from above. The model lets the body through, and proofs avoid it.
        Shoved = 32,
    }

    // Moves a body by its velocity, as far as the solids let it.
    sealed class Mover
    {
        readonly Body body;
        readonly Terrain terrain;

        public Mover(Body body, Terrain terrain)
        {
            this.body = body;
            this.terrain = terrain;
        }

        public Contact Move(ref State s) => s.Grounded ? Walk(ref s, s.VX, true) : Fly(ref s, s.VX, s.VY, false);

        public Contact Slide(ref State s, Vec by) => Fly(ref s, by.X, by.Y, false);

        // Follows the ground for the distance dx, or less if slopes are tiring.
        Contact Walk(ref State s, long dx, bool tiring)
        {
            if (dx == 0) return Contact.None;
            long direction = Math.Sign(dx), budget = Math.Abs(dx) * Fine, effort = Effort(s.Piece, direction, tiring, Fine);
            while (true)
            {
                Piece p = terrain.Pieces[s.Piece];
                long room = (p.End(direction) - s.X) * direction;
                int next = p.Next(direction);
                s.X += direction * Math.Min(budget / effort, room);
                s.Y = p.Line.Height(s.X);
                budget -= room * effort;
                effort = Effort(next, direction, tiring, effort);
                if (budget < effort) return Contact.None;
                if (next == Piece.Wall)
                {
                    s.VX = 0;
                    return Contact.HitWall;
                }
                if (next == Piece.Ledge)
                {
                    // The rest of the tick is level: gravity acts only from the next one.
                    s.Piece = State.Airborne;
                    return Contact.WalkedOff | Fly(ref s, direction * (budget / effort), 0, true);
                }
                s.Piece = next;
            }
        }

        // What one unit onto a piece, or off a ledge or into a wall, costs a walker who has just paid last.
        long Effort(int piece, long direction, bool tiring, long last)
        {
            long effort = piece < 0 || !tiring ? Fine : direction > 0 ? terrain.Pieces[piece].RightEffort : terrain.Pieces[piece].LeftEffort;
            return body.KeepsPacePastCrests ? Math.Max(effort, last) : effort;
        }

        // Follows a straight path, slab by slab, sliding on what it meets.
        Contact Fly(ref State s, long dx, long dy, bool offLedge)
        {
            int direction = Math.Sign(dx), at = terrain.SlabAt(s.X), index = terrain.Slabs[at].Under(s.X, s.Y * Fine);
            long endX = s.X + dx, endY = s.Y + dy;
            var path = new Line(s.X, s.Y * Fine, dx == 0 ? 0 : dy * Fine / dx);
            for (Contact contact = Contact.None; ; at += direction, offLedge = false)
            {
                Slab slab = terrain.Slabs[at];
                Layer layer = slab.SolidBelow(index, s.Climbing && dy < 0);
                if (slab.X0 <= endX && endX <= slab.X1) return contact | Settle(ref s, at, layer, endX, endY, Math.Abs(dx) + Math.Abs(dy));
                long border = slab.End(direction), y = path.At(border), floor = layer.Floor.At(border);
                bool sunk = !offLedge && y < floor - FineSeam, bumped = !offLedge && y > layer.Ceiling.At(border) + FineSeam;
                if (!offLedge && y <= floor && dy <= 0 && layer.Piece != State.Airborne)
                {
                    s.X = border;
                    s.Y = layer.Floor.Height(border);
                    body.Land(ref s, layer.Piece);
                    return contact | Contact.Landed | Walk(ref s, endX - border, false);
                }
                if (sunk || (bumped && layer.Ceiling.Slope != 0))
                    return contact | Contact.Glanced | Settle(ref s, at, layer, border, endY, Math.Abs(dx) + Math.Abs(dy));
                if (bumped)
                {
                    contact |= Contact.HitCeiling;
                    endY = layer.Ceiling.Height(border);
                    s.VY = 0;
                    dy = 0;
                    path = Line.Flat(endY);
                    y = endY * Fine;
                }
                index = terrain.Slabs[at + direction].LayerAt(border + direction, y);
                if (index < 0)
                {
                    s.VX = 0;
                    return contact | Contact.HitWall | Settle(ref s, at, layer, border, endY, Math.Abs(dx) + Math.Abs(dy));
                }
            }
        }

        // Ends a flight at (x, y), or as near to it as the layer allows.
        Contact Settle(ref State s, int at, Layer layer, long x, long y, long reach)
        {
            long floor = layer.Floor.Height(x), ceiling = layer.Ceiling.Height(x);
            s.X = x;
            s.Y = layer.Fit(x, y);
            if (y <= floor && s.VY <= 0 && layer.Piece != State.Airborne)
            {
                body.Land(ref s, layer.Piece);
                return Contact.Landed;
            }
            if (y < floor && layer.Piece == State.Airborne) return SlideOff(ref s, at, layer, layer.Floor, -Math.Sign(layer.Floor.Slope), y, reach);
            if (y < floor && layer.Floor.Slope != 0) return Contact.Glanced;
            if (y <= ceiling) return Contact.None;
            if (Math.Abs(layer.Ceiling.Slope) > body.MaxSlope) return SlideOff(ref s, at, layer, layer.Ceiling, Math.Sign(layer.Ceiling.Slope), y, reach);
            s.VY = Math.Min(s.VY, 0);
            return layer.Ceiling.Slope != 0 ? Contact.Glanced : Contact.HitCeiling;
        }

        // Treats a steep line as the wall that it is: it pushes the body out sideways, by at most reach.
        Contact SlideOff(ref State s, int at, Layer layer, Line line, int direction, long y, long reach)
        {
            if (direction == 0) return Contact.Glanced;
            if (s.VX * direction < 0) s.VX = 0;
            long push = Math.Min(Math.Abs(y * Fine - line.At(s.X)) / Math.Abs(line.Slope) + 1, reach);
            long room = (terrain.Slabs[at].End(direction) - s.X) * direction;
            s.X += direction * Math.Min(push, room);
            s.Y = layer.Fit(s.X, y);
            // At the end of the slab, one unit more hands the body to whatever comes next.
            Slab next = terrain.Slabs[at + direction];
            int i = push > room ? next.LayerAt(s.X + direction, s.Y * Fine) : -1;
            if (i >= 0)
            {
                s.X += direction;
                s.Y = next.Layers[i].Fit(s.X, s.Y);
            }
            return Contact.Glanced;
        }
    }
}
