using System;
using System.Collections.Generic;
using static Surefoot.Units;

namespace Surefoot
{
    // A world as it is once some power-ups and keys have been taken, and how a body moves in it.
    sealed class Stage
    {
        public readonly Body Body;
        // Its pieces are numbered differently for each set of open doors.
        public readonly Terrain Terrain;

        readonly World world;
        readonly Mover mover;
        readonly List<Zone> near = new List<Zone>();
        // The last answer of Acting, kept so that a tick makes no garbage.
        Body acting;
        Zone actingField;
        long actingTiredness;

        public Stage(World world, bool[] taken)
        {
            this.world = world;
            Body = world.Body;
            foreach (int shape in world.PowerUps)
                if (taken[shape]) Body = Body.With(world.File.level.shapes[shape].effect);
            acting = Body;
            Terrain = world.TerrainFor(taken);
            mover = new Mover(Body, Terrain);
        }

        // Returns the stage once other shapes have been taken, and moves a state to it. One that stood on a door that has opened is left in the air.
        public Stage Next(bool[] taken, ref State s)
        {
            var next = new Stage(world, taken);
            if (s.Grounded && next.Terrain != Terrain) s.Piece = next.Terrain.PieceAlong(Terrain.Pieces[s.Piece].Line, s.X);
            return next;
        }

        // The body as so many steps of fatigue, and then the zone at its feet, change it.
        public Body Acting(Vec feet, long tiredness)
        {
            Zone field = null;
            foreach (Zone zone in world.Fields.Near(feet.X, feet.X, near))
                if (field == null && zone.Bounds.Holds(feet.X, feet.Y)) field = zone;
            if (field == actingField && tiredness == actingTiredness) return acting;
            actingField = field;
            actingTiredness = tiredness;
            acting = tiredness == 0 ? Body : Body.Tired(tiredness * Body.Speed(world.File.level.fatigue.loses));
            if (field != null) acting = acting.With(world.File.level.shapes[field.Shape].effect);
            return acting;
        }

        // Moves a rider along with its platform, as far as the solids allow.
        public Contact Carry(ref State s, long clock) =>
            s.Riding == 0 ? Contact.None : mover.Slide(ref s, world.Platforms[s.Riding - 1].Track.Stride(clock));

        // Plays the part of a tick that the controller and the solids decide.
        public Contact Move(ref State s, Buttons held, Body controller)
        {
            bool atLadder = false;
            foreach (Zone ladder in world.Ladders.Near(s.X, s.X, near)) atLadder |= Body.Gripping(ladder.Bounds, held).Holds(s.X, s.Y);
            controller.Control(ref s, held, atLadder, s.Grounded ? Terrain.Pieces[s.Piece].Line.Slope : 0);
            return mover.Move(ref s);
        }

        // Stands the body on the highest platform whose top its move has met from above. A rider stays on by doing so every tick.
        public Contact Board(ref State s, Vec from, long clock)
        {
            if (world.Platforms.Count == 0) return Contact.None;
            Contact contact = Contact.None;
            Vec end = s.Feet;
            int rode = s.Riding;
            s.Riding = 0;
            Slab slab = Terrain.Slabs[Terrain.SlabAt(s.X)];
            long ceiling = slab.Layers[slab.Under(s.X, s.Y * Fine)].Ceiling.Height(s.X);
            foreach (Zone z in world.Platforms.Near(Math.Min(from.X, s.X) - Body.HalfWidth, Math.Max(from.X, s.X) + Body.HalfWidth, near))
            {
                Vec before = z.Track.Offset(clock - 1), after = z.Track.Offset(clock);
                if (from.Y < z.Bounds.Y1 + before.Y - Seam)
                {
                    if (world.File.level.shapes[z.Shape].kind == "solid" && !z.ClearedBy(Body, from.Minus(before), end.Minus(after))) contact |= Contact.Shoved;
                    continue;
                }
                Area deck = Deck(z, after);
                // Ground, a ladder or another platform is left only for something strictly higher.
                bool meets = s.Y < deck.Y1 || (s.Y == deck.Y1 && !s.Stands && !s.Climbing);
                if (meets && deck.X0 <= s.X && s.X <= deck.X1 && deck.Y1 <= ceiling) Seat(ref s, z, deck);
            }
            return s.Riding != 0 && s.Riding != rode ? contact | Contact.Landed : contact;
        }

        // Brings a state back that has passed an edge that wraps.
        public void Wrap(ref State s)
        {
            Vec back = world.Wrapping(s.Feet), home = s.Feet.Moved(back.X, back.Y);
            if (home.Is(s.Feet)) return;
            if (s.Grounded)
            {
                // The ground here is a copy of the ground there, under another index.
                Line here = Terrain.Pieces[s.Piece].Line;
                int copy = Terrain.PieceAlong(new Line(here.X + back.X, here.Y + back.Y * Fine, here.Slope), home.X);
                if (copy == State.Airborne) return;
                s.Piece = copy;
            }
            s.X = home.X;
            s.Y = home.Y;
        }

        // Moves a state to where the game wants it, unless the body does not fit there.
        public bool TryPlace(ref State s, Sighting wanted)
        {
            State placed;
            if (!world.TryPlace(Terrain, wanted.Feet, out placed)) return false;
            if (wanted.VY > 0 || !placed.Grounded) placed.LeaveGround(wanted.VY);
            placed.VX = wanted.VX;
            placed.JumpHeld = s.JumpHeld;
            placed.FirstTimer = s.FirstTimer;
            placed.SecondTimer = s.SecondTimer;
            s = placed;
            return true;
        }

        // Stands a state on the ground or the platform that is nearest to a point, if one is within reach across and up.
        public bool TryStand(ref State s, Vec feet, long reach, long clock)
        {
            int index = Terrain.GroundNear(feet, reach);
            long least = long.MaxValue;
            if (index != State.Airborne)
            {
                Piece piece = Terrain.Pieces[index];
                s.X = Clamp(feet.X, piece.X0, piece.X1);
                s.Y = piece.Line.Height(s.X);
                Body.Land(ref s, index);
                least = Math.Abs(s.X - feet.X) + Math.Abs(s.Y - feet.Y);
            }
            foreach (Zone z in world.Platforms.Near(feet.X - reach - Body.HalfWidth, feet.X + reach + Body.HalfWidth, near))
            {
                Area deck = Deck(z, z.Track.Offset(clock));
                long x = Clamp(feet.X, deck.X0, deck.X1), across = Math.Abs(x - feet.X), drop = Math.Abs(deck.Y1 - feet.Y);
                Slab slab = Terrain.Slabs[Terrain.SlabAt(x)];
                if (across > reach || drop > reach || across + drop >= least || slab.LayerAt(x, deck.Y1 * Fine) < 0) continue;
                least = across + drop;
                s.X = x;
                Seat(ref s, z, deck);
            }
            return least != long.MaxValue;
        }

        // Steps a state off the ledge that it is running toward, if that is within reach. At the very
        // end of the ground, rounding decides whether the model or an engine's body leaves it first.
        public void StepOff(ref State s, long reach, long clock)
        {
            long direction = Math.Sign(s.VX), end;
            if (s.Grounded)
            {
                Piece piece = Terrain.Pieces[s.Piece];
                end = piece.End(direction);
                if (direction == 0 || piece.Next(direction) != Piece.Ledge || Math.Abs(end - s.X) > reach) return;
                s.Y = piece.Line.Height(end);
            }
            else
            {
                Zone platform = world.Platforms[s.Riding - 1];
                Area deck = Deck(platform, platform.Track.Offset(clock));
                end = direction > 0 ? deck.X1 : deck.X0;
                if (direction == 0 || Math.Abs(end - s.X) > reach || Terrain.Slabs[Terrain.SlabAt(end + direction)].LayerAt(end + direction, s.Y * Fine) < 0) return;
            }
            s.X = end + direction;
            s.Piece = State.Airborne;
            s.Riding = 0;
        }

        // Where the feet of a body on a platform may be.
        Area Deck(Zone platform, Vec offset)
        {
            Area home = platform.Bounds;
            return new Area(home.X0 - Body.HalfWidth, home.Y1, home.X1 + Body.HalfWidth - 1, home.Y1).Moved(offset);
        }

        void Seat(ref State s, Zone platform, Area deck)
        {
            s.Y = deck.Y1;
            Body.Land(ref s, State.Airborne);
            s.Riding = platform.Index + 1;
        }
    }
}
