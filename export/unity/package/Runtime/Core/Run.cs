using System;
using System.Collections.Generic;
using static Surefoot.Units;

namespace Surefoot
{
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
        // The ticks played, and those since the jump was last restored.
        public long Clock, Age;
        // The health that has been lost, and the ticks until more can be.
        public long Wounds, Immune;
        // Each adversary's offset, and the move that it would like to make next, which Step keeps within its limits.
        public readonly long[] Foes, Wills;

        readonly List<Zone> near = new List<Zone>();
        // Whether a power-up or a key has been taken that Stage does not yet know of.
        bool stale;

        public Run(World world)
        {
            World = world;
            State = world.Start;
            Taken = new bool[world.File.level.shapes.Length];
            Foes = new long[world.Roamers.Length];
            Wills = new long[world.Roamers.Length];
            Stage = new Stage(world, Taken);
        }

        // State.Piece is one of its terrain's.
        public Stage Stage { get; private set; }

        // The body that the next tick is played with, unless a solid stops a rider short of a zone.
        public Body Acting
        {
            get
            {
                Vec ride = State.Riding == 0 ? new Vec() : World.Platforms[State.Riding - 1].Track.Stride(Clock + 1);
                return Stage.Acting(State.Feet.Moved(ride.X, ride.Y), World.Tiredness(Age));
            }
        }

        Shape[] Shapes => World.File.level.shapes;

        // How far to the right of the feet the middle of an adversary is.
        public long Distance(int foe)
        {
            Area home = World.Roamers[foe].Bounds;
            return ((home.X0 + home.X1) >> 1) + Foes[foe] - State.X;
        }

        public Contact Step(Buttons held)
        {
            Vec from = State.Feet;
            Contact contact = Stage.Carry(ref State, ++Clock);
            contact |= Stage.Move(ref State, held, Stage.Acting(State.Feet, World.Tiredness(Age)));
            contact |= Stage.Board(ref State, from, Clock);
            Judge(from);
            return contact;
        }

        // Moves the body to where the game wants it, unless it does not fit there.
        public bool TryPlace(Sighting wanted) => Stage.TryPlace(ref State, wanted);

        // Applies the rules of play to a tick that another controller has moved. If they
        // bounce or wrap the body, State says where it must be put, and the result is true.
        public bool Follow(Sighting seen)
        {
            Clock++;
            // The controller may wrap by itself, and has not then crossed the whole level.
            Vec from = State.Feet, to = World.Unwrapped(from, seen.Feet);
            bool wrappedItself = !to.Is(seen.Feet);
            // Rounding must not sink a body into a hazard that is flush with its floor.
            var standing = new State();
            if (seen.Grounded && Stage.TryStand(ref standing, to, Seam, Clock)) to = new Vec(to.X, standing.Y);
            State = new State { X = to.X, Y = to.Y, VX = seen.VX, VY = seen.VY, Piece = State.Airborne, Riding = standing.Riding };
            Judge(from);
            return Bounced || (!wrappedItself && !State.Feet.Is(to));
        }

        // Takes over all of another run but its body.
        public void Adopt(Run other)
        {
            Clock = other.Clock;
            Age = other.Age;
            Wounds = other.Wounds;
            Immune = other.Immune;
            other.Foes.CopyTo(Foes, 0);
            if (Takings.Count == other.Takings.Count) return;
            other.Taken.CopyTo(Taken, 0);
            Takings.Clear();
            Takings.AddRange(other.Takings);
            Restage();
        }

        void Judge(Vec from)
        {
            Body body = World.Body;
            Vec to = State.Feet;
            long x0 = Math.Min(from.X, to.X) - body.HalfWidth, x1 = Math.Max(from.X, to.X) + body.HalfWidth;
            Age++;
            Immune = Math.Max(Immune - 1, 0);
            bool dead = MeetHazards(from, to, World.Hazards.Near(x0, x1, near)), won = false;
            dead |= MeetTargets(from, to, World.Targets.Near(x0, x1, near));
            if (dead || !World.Alive.Holds(to.X, to.Y) || (World.TimeLimit > 0 && Clock > World.TimeLimit))
            {
                Outcome = Outcome.Died;
                return;
            }
            // Engines see items and goals only where a tick ends.
            foreach (Zone item in World.Items.Near(x0, x1, near))
                if (!Taken[item.Shape] && body.Touching(item.Bounds).Holds(to.X, to.Y)) Take(item.Shape);
            foreach (Zone goal in World.Goals.Near(x0, x1, near)) won |= body.Touching(goal.Bounds).Holds(to.X, to.Y);
            for (int i = 0; won && i < World.Required.Length; i++) won = Taken[World.Required[i]];
            Stage.Wrap(ref State);
            if (stale) Restage();
            Outcome = won ? Outcome.Won : Outcome.Playing;
        }

        // Moves the adversaries, and returns whether they or the hazards have killed the player.
        bool MeetHazards(Vec from, Vec to, List<Zone> hazards)
        {
            long damage = 0;
            bool killed = false;
            foreach (Zone z in hazards) killed |= Meet(z, z.Framed(from, Clock - 1), z.Framed(to, Clock), ref damage);
            for (int i = 0; i < Foes.Length; i++)
            {
                long before = Foes[i];
                Foes[i] = World.Roamers[i].Track.Roam(before, Wills[i], Clock);
                killed |= Meet(World.Roamers[i], from.Moved(-before, 0), to.Moved(-Foes[i], 0), ref damage);
            }
            if (damage > 0 && Immune == 0)
            {
                Wounds += damage;
                Immune = World.Immunity;
            }
            return killed || (damage > 0 && Wounds >= World.File.level.health.points);
        }

        // Raises the damage to that of a hazard that is touched, and returns whether it kills outright.
        bool Meet(Zone hazard, Vec from, Vec to, ref long damage)
        {
            if (hazard.ClearedBy(World.Body, from, to)) return false;
            damage = Math.Max(damage, Shapes[hazard.Shape].damage);
            return Shapes[hazard.Shape].damage == 0;
        }

        // Takes the targets that a move has come down on, and returns whether another has killed the player.
        bool MeetTargets(Vec from, Vec to, List<Zone> targets)
        {
            bool killed = false;
            Bounced = false;
            foreach (Zone target in targets)
            {
                Vec start = target.Framed(from, Clock - 1);
                if (Taken[target.Shape] || target.ClearedBy(World.Body, start, target.Framed(to, Clock))) continue;
                if (start.Y < target.Bounds.Y1)
                {
                    killed |= Shapes[target.Shape].harmful;
                    continue;
                }
                Take(target.Shape);
                Bounced = World.Body.BounceOff(ref State);
            }
            return killed;
        }

        void Take(int index)
        {
            Shape shape = Shapes[index];
            Taken[index] = true;
            Takings.Add(index);
            Wounds = Math.Max(Wounds - shape.heals, 0);
            if (shape.restores) Age = 0;
            stale |= shape.effect.Given || World.DoorsOf.Contains(index);
        }

        void Restage()
        {
            Stage = Stage.Next(Taken, ref State);
            stale = false;
        }
    }
}
