using System;
using System.Collections.Generic;
using static Surefoot.Units;

namespace Surefoot
{
    // What can be seen of any body at the end of a tick, whoever moves it.
    struct Sighting
    {
        public Vec Feet;
        public long VX, VY;
        public bool Grounded;

        public bool AtRest => Grounded && VX == 0;

        public static Sighting Of(State s) => new Sighting { Feet = s.Feet, VX = s.VX, VY = s.VY, Grounded = s.Grounded };

        // An engine's floats come only near to rest and to full speed, and guards wait for exactly those.
        public static Sighting Of(Body body, Vec feet, double vx, double vy, bool grounded)
        {
            long speed = body.Speed(vx), noise = body.Run / 2000;
            if (Math.Abs(speed) <= noise) speed = 0;
            if (Math.Abs(Math.Abs(speed) - body.Run) <= noise) speed = Math.Sign(speed) * body.Run;
            return new Sighting { Feet = feet, VX = speed, VY = body.Speed(vy), Grounded = grounded };
        }
    }

    // One playthrough. Step is Surefoot's definition of the game, and must agree with it to the bit.
    sealed class Run
    {
        public readonly World World;
        public State State;
        public Outcome Outcome;
        // An entry for each of the level's shapes.
        public readonly bool[] Taken;
        // The shapes that were taken, in order.
        public readonly List<int> Takings = new List<int>();
        // Whether the last tick ended with a bounce off a target.
        public bool Bounced;

        readonly Mover mover;
        readonly List<Zone> near = new List<Zone>();

        public Run(World world)
        {
            World = world;
            State = world.Start;
            Taken = new bool[world.File.level.shapes.Length];
            mover = new Mover(world);
        }

        public Contact Step(Buttons held)
        {
            Vec from = State.Feet;
            bool atLadder = false;
            foreach (Zone ladder in World.Ladders.Near(from.X, from.X, near)) atLadder |= World.Body.Gripping(ladder.Bounds, held).Holds(from.X, from.Y);
            World.Body.Control(ref State, held, atLadder, State.Grounded ? World.Terrain.Pieces[State.Piece].Line.Slope : 0);
            Contact contact = mover.Move(ref State);
            Judge(from);
            return contact;
        }

        // Moves the body to where the game wants it, unless it does not fit there.
        public bool TryPlace(Sighting wanted)
        {
            State placed;
            if (!World.TryPlace(wanted.Feet, out placed)) return false;
            if (wanted.VY > 0 || !placed.Grounded) Body.TakeOff(ref placed, wanted.VY);
            placed.VX = wanted.VX;
            placed.JumpHeld = State.JumpHeld;
            State = placed;
            return true;
        }

        // Applies the rules of play to a tick that another controller has moved. If they
        // bounce or wrap the body, State says where it must be put, and the result is true.
        public bool Follow(Sighting seen)
        {
            // The controller may wrap by itself, and has not then crossed the whole level.
            Vec from = State.Feet, to = World.Unwrapped(from, seen.Feet);
            bool wrappedItself = !to.Is(seen.Feet);
            // Rounding must not sink a body into a hazard that is flush with its floor.
            int ground = seen.Grounded ? World.Terrain.GroundNear(to, Seam) : State.Airborne;
            if (ground != State.Airborne) to = new Vec(to.X, World.Terrain.Pieces[ground].Line.Height(to.X));
            State = new State { X = to.X, Y = to.Y, VX = seen.VX, VY = seen.VY, Piece = State.Airborne };
            Judge(from);
            return Bounced || (!wrappedItself && !State.Feet.Is(to));
        }

        void Judge(Vec from)
        {
            Body body = World.Body;
            Vec to = State.Feet;
            long x0 = Math.Min(from.X, to.X) - body.HalfWidth, x1 = Math.Max(from.X, to.X) + body.HalfWidth;
            bool dead = !World.Alive.Holds(to.X, to.Y), won = false;
            Bounced = false;
            foreach (Zone hazard in World.Hazards.Near(x0, x1, near)) dead |= !hazard.ClearedBy(body, from, to);
            foreach (Zone target in World.Targets.Near(x0, x1, near))
            {
                if (Taken[target.Shape] || target.ClearedBy(body, from, to)) continue;
                if (from.Y < target.Bounds.Y1)
                {
                    dead |= World.File.level.shapes[target.Shape].harmful;
                    continue;
                }
                Take(target);
                body.BounceOff(ref State);
                Bounced = body.Bounce > 0;
            }
            if (dead)
            {
                Outcome = Outcome.Died;
                return;
            }
            // Engines see items and goals only where a tick ends.
            foreach (Zone item in World.Items.Near(x0, x1, near))
                if (!Taken[item.Shape] && body.Touching(item.Bounds).Holds(to.X, to.Y)) Take(item);
            foreach (Zone goal in World.Goals.Near(x0, x1, near)) won |= body.Touching(goal.Bounds).Holds(to.X, to.Y);
            for (int i = 0; won && i < World.Required.Length; i++) won = Taken[World.Required[i]];
            Wrap();
            Outcome = won ? Outcome.Won : Outcome.Playing;
        }

        void Take(Zone zone)
        {
            Taken[zone.Shape] = true;
            Takings.Add(zone.Shape);
        }

        void Wrap()
        {
            Vec back = World.Wrapping(State.Feet), home = State.Feet.Moved(back.X, back.Y);
            if (home.Is(State.Feet)) return;
            if (State.Grounded)
            {
                // The ground here is a copy of the ground there, under another index.
                Line here = World.Terrain.Pieces[State.Piece].Line, there = new Line(here.X + back.X, here.Y + back.Y * Fine, here.Slope);
                Layer[] layers = World.Terrain.Slabs[World.Terrain.SlabAt(home.X)].Layers;
                Layer copy = Array.FindLast(layers, l => l.Piece != State.Airborne && l.Floor.Same(there, home.X));
                if (copy == null) return;
                State.Piece = copy.Piece;
            }
            State.X = home.X;
            State.Y = home.Y;
        }
    }
}
