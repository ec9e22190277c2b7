using System;
using System.Collections.Generic;
using System.Linq;
using static Surefoot.Units;

namespace Surefoot
{
    // Plays a certificate on any body, by watching it and choosing buttons.
    sealed class Pilot
    {
        // The longest that a body may take to come to rest, or stay still while it is pushed.
        const int PatienceSeconds = 60;

        // Why the pilot gave up, or null.
        public string Failure { get; private set; }
        // The index of the segment that is being played.
        public int Segment { get; private set; }

        readonly Run run;
        readonly World world;
        readonly Certificate certificate;
        readonly Delays delays;
        readonly Random random;
        // Each step yields one tick's buttons, and finds the result in the field seen.
        readonly IEnumerator<Buttons> script;
        Sighting seen;
        Bout bout;
        IEnumerator<Buttons> boutScript;

        // The run tells the clock, the adversaries and what has been taken. Something else must play it.
        // It begins at the start, or else in the entry of a later segment.
        public Pilot(Run run, Delays delays, int seed, int segment = 0)
        {
            Segment = segment;
            this.run = run;
            world = run.World;
            this.delays = delays;
            certificate = world.File.certificate;
            random = new Random(seed);
            script = Play().GetEnumerator();
        }

        // Returns the buttons for the next tick of a run that is not over.
        public Buttons Next(Sighting body)
        {
            seen = body;
            return Failure == null && script.MoveNext() ? script.Current : Buttons.None;
        }

        // Returns the buttons for the next tick of an encounter that is not over. The route waits meanwhile.
        public Buttons Next(Bout playing)
        {
            if (bout != playing) boutScript = Win(bout = playing).GetEnumerator();
            return Failure == null && boutScript.MoveNext() ? boutScript.Current : Buttons.None;
        }

        // Records the first failure, with the segment and the place.
        public void Fail(Sighting body, string cause)
        {
            string part = "the trace";
            if (certificate.segments.Length > 0)
            {
                Segment s = certificate.segments[Segment];
                part = $"segment {Segment} ({(s.name == "" ? s.kind : s.name)})";
            }
            Failure = Failure ?? FormattableString.Invariant($"{part}, at x {Pixels(body.Feet.X):0}, y {Pixels(body.Feet.Y):0}: {cause}");
        }

        int Patience => PatienceSeconds * world.File.player.tick_rate;

        IEnumerable<Buttons> Play()
        {
            if (certificate.segments.Length == 0 && certificate.trace.Length == 0)
            {
                Failure = "the level has no proof to play; surefoot certify searches for one";
                yield break;
            }
            foreach (Buttons held in certificate.trace.Length > 0 ? Phases(certificate.trace, int.MaxValue) : Route()) yield return held;
            Fail(seen, "the proof has been played to its end, and the level is not won");
        }

        IEnumerable<Buttons> Win(Bout game)
        {
            Encounter e = game.Encounter;
            EncounterProof proof = Array.Find(certificate.encounters, p => p.id == e.id && p.verdict == "proven" && p.controller == e.Controller);
            if (proof == null || (e.kind == "duel" && proof.table.Length != e.duel.stack.Length + 1))
            {
                Fail(seen, $"the {e.kind} \"{e.id}\" has no proof to play");
                yield break;
            }
            Func<Buttons> decide = game.Controller(proof);
            // The newest is first. Before its first decision a controller does nothing.
            var decisions = new List<Buttons>(new Buttons[certificate.slack + 1]);
            for (int ticks = 0; ; ticks++)
            {
                while (game.Pause > 0) yield return Buttons.None;
                if (proof.ticks > 0 && ticks == proof.ticks) Fail(seen, $"the {e.kind} \"{e.id}\" is not won in the {proof.ticks} ticks that its proof allows");
                decisions.Insert(0, decide());
                decisions.RemoveAt(decisions.Count - 1);
                // A duel waits for each turn, so a decision cannot be late for it.
                yield return decisions[e.kind == "duel" ? 0 : Delay()];
            }
        }

        IEnumerable<Buttons> Route()
        {
            if (Segment == 0)
                foreach (Buttons held in ComeToRest()) yield return held;
            while (true)
            {
                Segment s = certificate.segments[Segment];
                if (s.approach.Given)
                    foreach (Buttons held in Approach(new Doorway(run.Stage, s))) yield return held;
                // The proof bounds the ticks. A slower body gets room to finish, but a stuck one is told so.
                foreach (Buttons held in Phases(s.phases, 2 * s.ticks + world.File.player.tick_rate)) yield return held;
                if (s.to.Length == 0) yield break;
                Segment = s.to.Select(node => Array.FindIndex(certificate.segments, t => t.from == node))
                    .OrderBy(i => new Doorway(run.Stage, certificate.segments[i]).DistanceTo(seen)).First();
            }
        }

        IEnumerable<Buttons> Phases(Phase[] phases, int ticksLeft)
        {
            foreach (Phase phase in phases)
            {
                Buttons held = ButtonsExtensions.Parse(phase.hold);
                long ticks = 0;
                do
                {
                    if (ticksLeft-- == 0) Fail(seen, $"the body holds \"{phase.hold}\", and the guard \"{phase.until}\" does not come true");
                    yield return held;
                }
                while (!Holds(phase, ++ticks));
                for (int late = Delay(); late > 0; late--) yield return held;
            }
        }

        bool Holds(Phase phase, long ticks)
        {
            switch (phase.until)
            {
                case "x>=": return seen.Feet.X >= Fixed(phase.at);
                case "x<=": return seen.Feet.X <= Fixed(phase.at);
                case "y>=": return seen.Feet.Y >= Fixed(phase.at);
                case "y<=": return seen.Feet.Y <= Fixed(phase.at);
                case "vx>=": return seen.VX >= world.Body.Speed(phase.at);
                case "vx<=": return seen.VX <= world.Body.Speed(phase.at);
                case "ticks": return ticks * Pixel >= Fixed(phase.at);
                case "grounded": return seen.Grounded;
                case "rest": return seen.AtRest;
                case "clock": return (run.Clock + phase.period - (long)phase.at) % phase.period < phase.width;
                case "distance>=": return DistanceTo(phase.of) >= Fixed(phase.at);
                case "distance<=": return DistanceTo(phase.of) <= Fixed(phase.at);
                default: return false; // "goal": the run is over once it is true
            }
        }

        long DistanceTo(string adversary) => run.Distance(Array.FindIndex(world.Roamers, z => world.File.level.shapes[z.Shape].id == adversary));

        int Delay() => delays == Delays.Early ? 0 : delays == Delays.Late ? certificate.slack : random.Next(certificate.slack + 1);

        IEnumerable<Buttons> ComeToRest()
        {
            for (int ticks = 0; !seen.AtRest; ticks++)
            {
                if (ticks == Patience) Fail(seen, "the body does not come to rest on the ground");
                yield return Buttons.None;
            }
        }

        // Comes to rest in the entry. A push goes on only while its release, late as that will be, stops
        // the body in time. At its shortest it is a tap, which the proof says cannot overshoot.
        IEnumerable<Buttons> Approach(Doorway door)
        {
            const int MostPushes = 10000;
            foreach (Buttons held in ComeToRest()) yield return held;
            for (int pushes = 0; seen.Feet.X < door.X0 || seen.Feet.X > door.X1; pushes++)
            {
                long from = seen.Feet.X, direction = from < door.X0 ? 1 : -1;
                long near = direction > 0 ? door.X0 : door.X1, far = direction > 0 ? door.X1 : door.X0;
                // Stopping a little inside leaves room for an engine's error.
                long aim = near + direction * Math.Min((door.X1 - door.X0) / 2, run.Acting.Run);
                Buttons toward = direction > 0 ? Buttons.Right : Buttons.Left;
                int late = Delay();
                long before;
                do
                {
                    before = seen.Feet.X;
                    yield return toward;
                }
                while ((seen.Feet.X - before) * direction > 0 && Shortfall(aim, direction, late) > 0 && Shortfall(far, direction, 1 + late) >= Fixed(certificate.margin));
                for (; late > 0; late--) yield return toward;
                yield return Buttons.None;
                foreach (Buttons held in ComeToRest()) yield return held;

                // An engine's contact gap can keep a body just out of an entry that ends at a wall.
                bool blocked = (seen.Feet.X - from) * direction <= 0;
                if (blocked && Math.Abs(near - from) <= Fixed(certificate.margin)) yield break;
                if (blocked || pushes == MostPushes) Fail(seen, "the body cannot be brought to rest in the segment's entry");
            }
        }

        // How far short of x the body stops, at least, if it is pushed on for some ticks. Slopes only slow it.
        long Shortfall(long x, long direction, int pushedTicks) =>
            (x - seen.Feet.X) * direction - run.Acting.StoppingDistance(Math.Abs(seen.VX), pushedTicks);
    }
}
