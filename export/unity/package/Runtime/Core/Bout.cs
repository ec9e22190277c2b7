using System;
using System.Collections.Generic;

namespace Surefoot
{
    // One playing of an encounter. Each kind's Step is Surefoot's definition of its game, and must agree with it.
    abstract class Bout
    {
        public readonly Encounter Encounter;
        public Outcome Outcome;
        // The ticks until the game next moves. They give a person time to look.
        public int Pause;

        protected Bout(Encounter encounter) { Encounter = encounter; }

        // The score and the keys, in a line.
        public abstract string Status { get; }

        public abstract IEnumerable<Figure> Figures { get; }

        // The buttons of the last tick.
        protected Buttons Held { get; private set; }

        // It begins after a second. Buttons that are still down from the platformer are no new presses.
        public static Bout Begin(Encounter e, int tickRate, Buttons held, Tactic tactic, Random random)
        {
            Bout bout = e.kind == "rally" ? RallyBout.Served(e, tactic, random) : e.kind == "duel" ? new DuelBout(e, tickRate / 2) : (Bout)new SkirmishBout(e);
            bout.Pause = tickRate;
            bout.Held = held;
            return bout;
        }

        public void Tick(Buttons held, Tactic tactic, Random random)
        {
            if (Pause > 0) Pause--;
            else Play(held, tactic, random);
            Held = held;
        }

        // Returns the proof's controller, which must be asked once before each tick that is not paused.
        public abstract Func<Buttons> Controller(EncounterProof proof);

        // Steps the game, with the adversary's choices made by a tactic.
        protected abstract void Play(Buttons held, Tactic tactic, Random random);
    }
}
