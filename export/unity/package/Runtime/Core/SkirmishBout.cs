using System;
using System.Collections.Generic;
using System.Linq;

namespace Surefoot
{
    // A hero clears a stretch of floor of enemies, without letting its health fall to a red line.
    sealed class SkirmishBout : Bout
    {
        public int X, Health;
        // An enemy with no health is dead.
        public readonly int[] EnemyX, EnemyHealth;
        public readonly bool[] Taken;

        readonly Skirmish rules;

        public SkirmishBout(Encounter e) : base(e)
        {
            rules = e.skirmish;
            X = rules.hero.x;
            Health = rules.hero.health;
            EnemyX = Array.ConvertAll(rules.enemies, enemy => enemy.x);
            EnemyHealth = Array.ConvertAll(rules.enemies, enemy => enemy.health);
            Taken = new bool[rules.packs.Length];
        }

        public override string Status => $"Skirmish: keep your health of {Health} above {rules.red_line}. Left and right walk, and jump strikes.";

        public override IEnumerable<Figure> Figures
        {
            get
            {
                float length = rules.length;
                if (Held.Any(Buttons.Jump)) yield return new Figure("strike", X / length, 0.02f, rules.hero.range / length, 0.02f);
                for (int i = 0; i < Taken.Length; i++)
                    if (!Taken[i]) yield return new Figure("pack", rules.packs[i].x / length, 0.05f, 0.03f, 0.05f, rules.packs[i].heal);
                foreach (int i in Living) yield return new Figure("enemy", EnemyX[i] / length, 0.16f, 0.035f, 0.16f, EnemyHealth[i]);
                yield return new Figure("hero", X / length, 0.12f, 0.035f, 0.12f, Health);
            }
        }

        IEnumerable<int> Living => Enumerable.Range(0, EnemyX.Length).Where(i => EnemyHealth[i] > 0);

        // Each enemy that outlives the hero's strike has a move: -1 and 1 walk, and 0 strikes.
        public void Step(Buttons held, int[] moves)
        {
            bool strikes = held.Any(Buttons.Jump);
            int from = X;
            for (int i = 0; i < EnemyX.Length; i++)
            {
                Fighter enemy = rules.enemies[i];
                int gap = Gap(i);
                if (strikes && gap <= rules.hero.range) EnemyHealth[i] = Math.Max(EnemyHealth[i] - rules.hero.damage, 0);
                if (EnemyHealth[i] == 0) continue;
                if (moves[i] == 0 && gap <= enemy.range) Health -= enemy.damage;
                EnemyX[i] = (int)Units.Clamp(EnemyX[i] + moves[i] * enemy.speed, 0, rules.length);
            }
            if (!strikes) X = (int)Units.Clamp(from + held.Across() * rules.hero.speed, 0, rules.length);
            for (int i = 0; i < Taken.Length; i++)
            {
                if (Taken[i] || rules.packs[i].x < Math.Min(from, X) || rules.packs[i].x > Math.Max(from, X)) continue;
                Taken[i] = true;
                Health += rules.packs[i].heal;
            }
            Outcome = Health <= rules.red_line ? Outcome.Died : Living.Any() ? Outcome.Playing : Outcome.Won;
        }

        // The move of an enemy that walks at the hero and strikes when in range.
        public int Charge(int enemy) => Gap(enemy) > rules.enemies[enemy].range ? X.CompareTo(EnemyX[enemy]) : 0;

        // It fights once its health will last the whole fight. Until then it goes for the first pack that
        // is left, if it can be struck all the way there. Failing that it flees, and fights when it is cornered.
        public override Func<Buttons> Controller(EncounterProof proof)
        {
            // This stays set, because a bot that is late would otherwise waver.
            bool fighting = false;
            return () =>
            {
                int nearest = Living.OrderBy(Gap).First(), pack = Array.IndexOf(Taken, false);
                if (!fighting && Health <= proof.need)
                {
                    if (pack >= 0 && Health - HarmOnTheWayTo(rules.packs[pack].x) > rules.red_line) return Toward(rules.packs[pack].x);
                    if (EnemyX[nearest] >= X && X > 0) return Buttons.Left;
                    if (EnemyX[nearest] < X && X < rules.length) return Buttons.Right;
                }
                fighting = true;
                return Gap(nearest) <= proof.trigger ? Buttons.Jump : Toward(EnemyX[Living.First()]);
            };
        }

        protected override void Play(Buttons held, Tactic tactic, Random random) => Step(held, EnemyX.Select((x, i) =>
            tactic == Tactic.Random ? random.Next(-1, 2) : tactic == Tactic.Flee ? (x < X ? -1 : 1) : tactic == Tactic.Still ? 0 : Charge(i)).ToArray());

        int Gap(int enemy) => Math.Abs(EnemyX[enemy] - X);

        Buttons Toward(int x) => x < X ? Buttons.Left : Buttons.Right;

        long HarmOnTheWayTo(int x) => (long)rules.enemies.Sum(enemy => enemy.damage) * ((Math.Abs(x - X) + rules.hero.speed - 1) / rules.hero.speed);
    }
}
